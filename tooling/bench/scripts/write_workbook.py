"""Writes a CSV file of the sales table as a workbook with shared strings, as Excel saves one."""
import csv
import sys
from datetime import datetime

import xlsxwriter

source, target = sys.argv[1:]
readers = {"id": int, "customer_id": int, "amount": float, "created_at": datetime.fromisoformat}
with open(source, newline="") as file, xlsxwriter.Workbook(target, {"default_date_format": "yyyy-mm-dd hh:mm:ss"}) as book:
    sheet = book.add_worksheet("sales")
    rows = csv.reader(file)
    names = next(rows)
    sheet.write_row(0, 0, names)
    for number, row in enumerate(rows, 1):
        sheet.write_row(number, 0, [readers.get(name, str)(cell) for name, cell in zip(names, row)])
