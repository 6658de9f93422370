"""Binary files, as bytes."""

import io

import pandas as pd
from scipy.io import savemat


def mat(**variables):
    savemat(file := io.BytesIO(), variables)
    return file.getvalue()


def workbook(**sheets):
    with pd.ExcelWriter(file := io.BytesIO()) as writer:
        for name, rows in sheets.items():
            pd.DataFrame(rows).to_excel(writer, sheet_name=name, header=False, index=False)
    return file.getvalue()
