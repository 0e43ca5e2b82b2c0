import { namedWith } from '../common/names.js';

const people = `customers? users? employees? persons? people contacts? clients? members? patients? students? authors?
  owners? managers? staff drivers? guests? buyers? sellers? recipients? senders? holders? passengers? agents? reps?
  doctors? teachers? assignees? reviewers? approvers? applicants? emp cust spouses? parents? mothers? fathers?
  guardians? tenants? landlords? payees? beneficiar(?:y|ies) cardholders? attendees? visitors? candidates?
  supervisors? surgeons? lawyers? officers? cashiers? clerks? physicians? nurses? witness(?:es)? donors? subscribers? kunden? clientes? mitarbeiter`;

/** Words in a column's name. Those for personal data are also in the larger languages of Europe. */
export const named = {
  email: namedWith('[a-z]*e?mail(?:addr[a-z]*)? correo courriel e_?post'),
  phone: namedWith(`[a-z]*phone(?:no|nr|num|number)? tel(?:no|nr)? mobile? mob cell fax msisdn gsm whatsapp ph
    telefo+n[a-z]* tlf tfno? handy[a-z]* rufnummer portable movil celular cellulare`),
  url: namedWith('url uri link href website homepage site'),
  uuid: namedWith('uuid guid'),
  ip: namedWith('ip ipv ipaddr(?:ess)?'),
  country: namedWith('country nation nationality citizenship ctry cntry'),
  currency: namedWith('currency ccy curr cur'),
  postalCode: namedWith(`zip [a-z]*(?:zip|post|postal)_?(?:code|cd) postale? plz postleitzahl cep pin_?code
    post(?:nr|nummer|inumero) pocztowy eircode`),
  personName:
    namedWith(`(?:first|last|middle|given|family|full|maiden|nick|sur|fore|f|l)_?(?:name|nm) (?:vor|nach|familien)name prenom
    nom_de_famille apellidos? cognome sobrenome (?:voor|achter)naam (?:for|efter|etter)na[mv]n imie nazwisko`),
  address: namedWith(`[a-z]*address addr street(?:name)? adr adres(?:se?)? anschrift stra(?:ss|ß)e direccion
    domicilio indirizzo endereco morada`),
  date: namedWith('date dt day time timestamp dob at$ on$ month period'),
  category: namedWith(`status state type kind category class group tier level segment channel gender sex flag
    priority stage role method mode plan region department colou?r brand reason source grade ^is ^has language`),
  prose: namedWith(
    'notes? comments? description desc message body text remarks? summary review feedback bio title subject',
  ),
  thing:
    namedWith(`products? items? articles? titles? brands? models? compan(?:y|ies) org organi[sz]ations? vendors?
    suppliers? stores? shops? teams? projects? campaigns? courses? events? jobs? plans? files? labels? headlines?
    devices? apps? os browsers? airlines? airports? majors? schools? genres? species states? count(?:y|ies)
    countr(?:y|ies) divisions? leagues? manufacturers? distributors? industr(?:y|ies) occupations?`),
  sensitive:
    namedWith(`ssn sin nino passport (?:national|tax)_(?:id|no|number) licen[sc]e_(?:no|number|plate) iban
    (?:card|account)_(?:no|num|number) credit_card pan cvv dob birth birthday birthdate born gender sex race ethnicity
    religion nationality citizenship marital diagnosis disability blood salary wage income password passwd secret
    token api_key username user_name login lat latitude lon lng longitude city mac imei`),
};

export const isPeople = namedWith(`(?:${people.trim().split(/\s+/).join('|')})$`);
