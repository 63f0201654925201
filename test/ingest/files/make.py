"""Writes the files in this folder with their formats' usual tools. It needs pandas, pyarrow, python-docx, openpyxl,
ReportLab, Typst, Chromium and zip."""

import datetime
import decimal
import pathlib
import subprocess
import tempfile

import docx
import openpyxl
import pandas
import typst
from reportlab.pdfbase import cidfonts, pdfmetrics
from reportlab.pdfgen import canvas

HERE = pathlib.Path(__file__).resolve().parent


def frames():
    frame = pandas.DataFrame(
        {
            "id": pandas.array([9007199254740993, 9007199254740995, 7], dtype="Int64"),
            "answer": ["The ferry was late again.", "渡轮又晚点了。", None],
            "title": [None, "Ferry", "Only a title"],
            "tags": [["boats", "delay"], [], None],
            "date": pandas.to_datetime(["2024-03-05 15:30", None, "1969-07-20 21:17"]).tz_localize("Europe/Paris"),
            "region": pandas.Categorical(["NA", "EU", None]),
            "stars": pandas.array([5, None, 3], dtype="Int64"),
            "share": [0.25, float("nan"), 1.0],
            "paid": pandas.array([True, False, None], dtype="boolean"),
            "code": ["007", "010", None],
            "account": pandas.array([12, 1234567890123456789, None], dtype="Int64"),
            "seen": pandas.to_datetime(["2024-04-01", "2024-04-02 08:15", None], format="ISO8601"),
        },
        index=[4, 9, 11],
    )
    frame.to_parquet(HERE / "frame.parquet")
    frame.to_parquet(HERE / "frame-zstd.parquet", compression="zstd", row_group_size=2)
    frame.to_json(HERE / "frame.jsonl", orient="records", lines=True, date_format="iso", force_ascii=False)
    frame.to_csv(HERE / "frame.csv", index=False)
    for orient in ["columns", "split", "table"]:
        frame.to_json(HERE / f"frame-{orient}.json", orient=orient, date_format="iso", index=orient != "table")
    nested = {"post": {"body": "The ferry was late again.", "likes": 2}, "fare": decimal.Decimal("4.50")}
    nested |= {"day": datetime.date(2024, 3, 5), "photo": b"\xff\xd8\xff"}
    pandas.DataFrame([nested]).to_parquet(HERE / "nested.parquet", compression="gzip")


def workbook():
    book = openpyxl.Workbook()
    book.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
    book.active.title = "Read me"
    for row in [["About this survey"], ["It was held on the quay in spring."], ["Nobody was paid to take part."]]:
        book.active.append(row)
    day = datetime.date(2024, 3, 5)
    sheets = {
        "English": [["Day", "Q4"], [day, "The ferry was late again."], [day, "There is nowhere to sit."]],
        "中文": [["日期", "第四题"], [day, "渡轮又晚点了。"]],
        "Staff": [["Name", "Comment"], ["A", "Not for the report."]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book["Staff"].sheet_state = "hidden"
    book.save(HERE / "survey.xlsx")


def word():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Harbour office"
    document.add_heading("Ferry report", 0)
    paragraph = document.add_paragraph("The ferry was ")
    paragraph.add_run("late").bold = True
    paragraph.add_run(" again.")
    document.add_paragraph("渡轮又晚点了。", style="List Bullet")
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text = "Monday"
    cells[1].text = "fog"
    document.save(HERE / "report.docx")


def print_page(name, html, folder):
    page = folder / "page.html"
    page.write_text(f'<meta charset="utf-8">{html}')
    flags = ["--headless", "--no-sandbox", f"--user-data-dir={folder}/profile", "--no-pdf-header-footer"]
    subprocess.run(["chromium", *flags, f"--print-to-pdf={HERE / name}", page.as_uri()], check=True)


def pdfs(folder):
    style = """<style>
      @page { size: A6; margin: 2cm 1cm; font: 9pt serif;
        @top-center { content: "Harbour office, 2024" }
        @bottom-center { content: "Page " counter(page) " of " counter(pages) } }
      body { font: 10pt serif } h2 ~ h2 { break-before: page }
    </style>"""
    parts = ["The ferry was late on most mornings, and the queue reached the fish market.", "Fog closed the quay."]
    parts.append("A second boat would cost less than a bridge.")
    body = "".join(f"<h2>Part {number}</h2><p>{text}</p>" for number, text in enumerate(parts, 1))
    print_page("report.pdf", f"<title>Ferry report</title>{style}<h1>Ferry report</h1>{body}", folder)
    print_page("scan.pdf", '<svg width="200" height="200"><circle cx="99" cy="99" r="50"/></svg>', folder)

    # This font is named and not embedded, as in many Chinese PDFs.
    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
    for name, password in [("chinese.pdf", None), ("locked.pdf", "word")]:
        page = canvas.Canvas(str(HERE / name), encrypt=password)
        page.setFont("STSong-Light", 12)
        page.drawString(72, 720, "渡轮又晚点了。")
        page.drawString(290, 40, "1")
        page.save()


def hyphenated():
    source = b"""#set page(width: 4cm, height: 9cm, margin: (x: 5mm, y: 2cm), numbering: "1 / 1")
#set par(justify: true)
Considerable difficulties interrupted transportation throughout the international investigation."""
    typst.compile(source, output=str(HERE / "hyphenated.pdf"))


def archive(folder):
    files = {"a.csv": "text\nFirst\n", "渡轮/b.md": "# Second\nLate", "c.png": "", "__MACOSX/._a.csv": "", ".DS_Store": ""}
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    (folder / "scan.pdf").write_bytes((HERE / "scan.pdf").read_bytes())
    for name, flags, members in [("notes.zip", [], [*files, "scan.pdf"]), ("locked.zip", ["-P", "word"], ["a.csv"])]:
        (HERE / name).unlink(missing_ok=True)
        subprocess.run(["zip", "-q", "-X", *flags, HERE / name, *members], cwd=folder, check=True)


with tempfile.TemporaryDirectory() as scratch:
    frames()
    workbook()
    word()
    pdfs(pathlib.Path(scratch))
    hyphenated()
    archive(pathlib.Path(scratch))
