-- name: find_alignment
SELECT id, method, encoder, corrections FROM alignments
WHERE (space, other_space, corpus, other_corpus) = (%(space)s, %(other_space)s, %(corpus)s, %(other_corpus)s);

-- name: delete_alignment
DELETE FROM alignments
WHERE (space, other_space, corpus, other_corpus) = (%(space)s, %(other_space)s, %(corpus)s, %(other_corpus)s);

-- name: add_alignment
-- It adds nothing where a corpus has been pruned meanwhile.
INSERT INTO alignments (space, other_space, corpus, other_corpus, method, encoder, corrections)
SELECT %(space)s, %(other_space)s, one.id, other.id, %(method)s, %(encoder)s, %(corrections)s
FROM corpora one, corpora other WHERE one.id = %(corpus)s AND other.id = %(other_corpus)s
RETURNING id;

-- name: document_pairs
-- One row of nulls for an alignment without pairs, and none for one that is gone.
SELECT p.document, p.other_document, p.pairing, p.beads
FROM alignments a LEFT JOIN document_pairs p ON p.alignment = a.id
WHERE a.id = %(alignment)s ORDER BY 1, 2, 3;

-- name: pairing_corrections
SELECT source, other_source FROM pairing_corrections WHERE (space, other_space) = (%(space)s, %(other_space)s)
ORDER BY 1, 2;

-- name: forget_pairing_corrections
DELETE FROM pairing_corrections
WHERE (space, other_space) = (%(space)s, %(other_space)s)
    AND (source = nullif(%(source)s, '') OR other_source = nullif(%(other_source)s, ''));

-- name: add_pairing_correction
INSERT INTO pairing_corrections VALUES (%(space)s, %(other_space)s, %(source)s, %(other_source)s);

-- name: documents_of_corpus
-- A document that was removed has no source.
SELECT source, min(first_sentence), max(next_sentence) FROM (
    SELECT source, first_sentence, coalesce(
        lead(first_sentence) OVER (ORDER BY first_sentence),
        first_sentence + (SELECT cardinality(sentences) FROM passages p WHERE p.digest = c.digest)
    ) AS next_sentence
    FROM corpus_passages c WHERE corpus = %(corpus)s
) placed
WHERE source <> '' GROUP BY source ORDER BY 2;
