"""PDF pages, drawn here line by line so that each test shows its layout."""

import textwrap

import matplotlib
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from ingest.readers import ReadOptions, read_documents

DEFINITION = "A wind turbine is a machine which converts the power in the wind into electricity for the grid."
COASTAL = "Each coastal turbine must be inspected twice a year by an engineer, who then signs the report for it."
INLAND = "An inland turbine needs only one visit in three years, as the weather there is so very much milder."


def column(text, x=50, y=700, width=30, **style):
    return [(x, y - 12 * number, line, style) for number, line in enumerate(textwrap.wrap(text, width))]


def row_by_row(*columns):
    return sorted((line for lines in columns for line in lines), key=lambda line: (-line[1], line[0]))


@pytest.fixture
def read(tmp_path):
    def read(*pages):
        with matplotlib.rc_context({"pdf.fonttype": 42, "font.size": 9}), PdfPages(tmp_path / "a.pdf") as pdf:
            for page in pages:
                figure = Figure(figsize=(600 / 72, 800 / 72))
                for x, y, text, style in page:
                    figure.text(x / 600, y / 800, text, **style)
                pdf.savefig(figure)
        *problems, document = read_documents(tmp_path / "a.pdf", ReadOptions(), "en")
        return [*map(str, problems), *document.paragraphs]

    return read


@pytest.mark.parametrize("shift", [0, 8])
def test_three_columns_drawn_row_by_row_under_a_title(read, shift):
    title = "How the turbines of the coast and of the hills are looked after all year round"
    columns = row_by_row(column(COASTAL), column(INLAND, 230, 700 - shift), column(DEFINITION, 410))
    assert read([(50, 730, title, {"size": 12}), *columns]) == [title, COASTAL, INLAND, DEFINITION]


def test_a_glossary_is_not_taken_for_columns(read):
    rows = {
        "hub": "the centre of the rotor, where blades meet",
        "nacelle": "the housing on the top of the tall tower",
        "rotor blade": "the part that catches the wind and turns",
    }
    terms = [(50, 700 - 12 * n, term, {}) for n, term in enumerate(rows)]
    meanings = [(200, 700 - 12 * n, meaning, {}) for n, meaning in enumerate(rows.values())]
    assert read(row_by_row(terms, meanings)) == [f"{term} | {meaning}" for term, meaning in rows.items()]


@pytest.mark.parametrize(
    ("heading", "style"),
    [
        ("The many kinds of turbine that are built", {"weight": "bold"}),
        ("The many kinds of turbine that are built", {"size": 11}),
        ("HORIZONTAL-AXIS WIND TURBINE KINDS", {}),
        ("Kinds of turbine", {}),
    ],
)
def test_a_heading_stands_alone(read, heading, style):
    assert read([(50, 712, heading, style), *column(DEFINITION, width=42)]) == [heading, DEFINITION]


def test_a_sentence_goes_on_past_a_footnote_and_a_page_number(read):
    *first, (x, _, last, style) = column(COASTAL)
    note = "Or by her deputy."
    pages = [*first, (50, 80, note, {"size": 7}), (300, 40, "1", {})], [(x, 700, last, style), (300, 40, "2", {})]
    assert read(*pages) == [COASTAL, note]


@pytest.mark.parametrize(
    "text",
    [
        "טורבינת רוח (גדולה) מייצרת 2.5 מגה-ואט לפי General Electric בדוח שלה",
        "توربينات الرياح لا تولد الكهرباء في عام 2021",
        "The Hebrew term טורבינת רוח means wind turbine in English.",
    ],
)
def test_right_to_left_text_comes_in_reading_order(read, text):
    assert read([(50, 700, text, {})]) == [text]


def test_a_page_on_its_side(read):
    lines = [
        (100 + 700 - y, 100, text, {"rotation": 90, "rotation_mode": "anchor"}) for _, y, text, _ in column(COASTAL)
    ]
    assert read(lines) == [COASTAL]


def test_a_partly_scanned_file_says_so(read):
    problem, text = read(column(COASTAL), [], [])
    assert problem.endswith("2 of its 3 pages have no text; run OCR on it first")
    assert text == COASTAL
