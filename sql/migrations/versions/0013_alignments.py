"""The documents and sentences that translate each other, and editors' corrections of those pairs."""

from alembic import op

revision = "0013"
down_revision = "0012"

SCHEMA = """
-- `space` sorts before `other_space`. A row never changes: a new one replaces it.
-- `method` and `encoder` say what aligned it, and `corrections` which of those below it obeys.
CREATE TABLE alignments (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    space text NOT NULL REFERENCES spaces ON DELETE CASCADE,
    other_space text NOT NULL REFERENCES spaces ON DELETE CASCADE,
    corpus integer NOT NULL REFERENCES corpora ON DELETE CASCADE,
    other_corpus integer NOT NULL REFERENCES corpora ON DELETE CASCADE,
    method text NOT NULL,
    encoder text NOT NULL,
    corrections jsonb NOT NULL,
    UNIQUE (space, other_space, corpus, other_corpus)
);

-- Documents and sentences are only numbered here, so no text outlives its corpus.
CREATE TABLE document_pairs (
    alignment integer REFERENCES alignments ON DELETE CASCADE,
    document integer,
    other_document integer,
    pairing text,
    beads bytea NOT NULL,
    PRIMARY KEY (alignment, document, other_document, pairing)
);

-- They outlive builds. Where one source is empty, the other has no translation.
CREATE TABLE pairing_corrections (
    space text REFERENCES spaces ON DELETE CASCADE,
    other_space text REFERENCES spaces ON DELETE CASCADE,
    source text,
    other_source text,
    PRIMARY KEY (space, other_space, source, other_source)
);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(SCHEMA)
