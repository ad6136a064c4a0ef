"""A glossary as one HTML file, with no script and nothing to fetch."""

from importlib.resources import files

from termspace.termbase.formats.glossary.layout import PrintedGlossary


def write(glossary: PrintedGlossary) -> bytes:
    from jinja2 import Environment

    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(files(__package__).joinpath("page.html").read_text("utf-8"))
    return template.render(glossary=glossary).encode()
