import { type LabelledColumn, parseLabelled } from './classes.js';

/** Model-labelled, invented columns that the rules can only guess at. A model is tried on them before it decides. */
export const trialColumns = (): LabelledColumn[] =>
  parseLabelled(`
person_name | col_3 | text | Okonkwo; Lindqvist; Tanaka; Moreau; Petrov
person_name | signatory | text | Tariq Haddad; Ingrid Solberg; Kwame Mensah; Noor Rahman
person_name | inhaber | text | Schneider; Vogel; Krüger; Hartmann; Brandt
person_name | next_of_kin | text | Delphine Roux; Bartek Nowak; Sunita Rao; Femi Adeyemi
address | ship_to | text | Kungsgränd 4, Uppsala; Nørrebrogade 18, København; Piazza Dante 2, Napoli
address | entrega | text | Paseo del Prado 12; Camino Real 340; Plaza Mayor 7
address | premises | text | 4 Mill Close, Leeds; 19 Harbour View, Cork; 7 The Green, Bath
phone | contact | text | 5550142233; 5550187741; 5550119902; 5550163018
phone | call_back | text | 555-0142; 555-0177; 555-0109; 555-0163
postal_code | delivery_area | text | 10115; 80331; 50667; 20095; 01067
postal_code | cp | integer | 28013; 41001; 46002; 50003
country | origin | text | DEU; FRA; JPN; BRA; IND
country | pays | text | Allemagne; Espagne; Italie; Belgique
currency | paid_in | text | euro; dollar; yen; pound; franc
currency | devise | text | Euro; US Dollar; Swiss Franc; Euro
date_text | expiry | text | 03/27; 11/26; 08/29; 01/28
date_text | joined | text | March 2021; July 2019; January 2024; May 2022
url | came_from | text | example.org/a/1; example.com/shop; example.net/help
identifier | voucher | text | KQZT; MMXA; PLDO; WRRE; ZHUB
identifier | ticket | integer | 501; 502; 503; 504; 505
identifier | batch | text | B-2201; B-2202; B-2207; B-2215
category | weather | text | rain; sun; fog; snow; hail
category | outcome | text | won; lost; won; drawn; lost; won
category | cuisine | text | Thai; Italian; Mexican; Greek
amount | paid | integer | 12500; 48990; 7300; 15600
amount | rainfall | decimal | 0.4; 12.5; 3.1; 0
free_text | complaint | text | Arrived late; Box was wet; Wrong size; Never came
free_text | headline | text | Rates Rise Again; Storm Closes Port; Council Backs Plan
other | product | text | Desk Lamp; Office Chair; Steel Kettle; Wool Rug
other | version | text | 1.4.2; 2.0.0; 1.12.7; 3.1.0
`);
