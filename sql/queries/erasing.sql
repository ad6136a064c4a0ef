-- name: corpora_of_space
-- Each with the space's builds of it, and the names of the files that those read.
SELECT corpus, array_agg(DISTINCT id), array_agg(DISTINCT file ->> 'name')
FROM builds, json_array_elements(summary -> 'files') AS file
WHERE space = %(space)s AND corpus IS NOT NULL
GROUP BY corpus;

-- name: passage_sources
SELECT first_sentence, cardinality(sentences), source FROM corpus_passages JOIN passages USING (digest)
WHERE corpus = %(corpus)s;

-- name: passage_digests
SELECT digest FROM corpus_passages WHERE corpus = %(corpus)s AND first_sentence = ANY(%(erased)s::bigint[]);

-- name: copy_corpus
-- Without the key, so that no later build takes the copy for the original.
INSERT INTO corpora (forms) SELECT forms FROM corpora WHERE id = %(corpus)s RETURNING id;

-- name: copy_passages
INSERT INTO corpus_passages (corpus, first_sentence, digest, source, title, metadata, offsets)
SELECT %(copy)s, first_sentence, digest, source, title, metadata, offsets FROM corpus_passages
WHERE corpus = %(corpus)s AND first_sentence <> ALL(%(erased)s::bigint[])
UNION ALL
SELECT %(copy)s, first_sentence, NULL, '', '', '{}', '' FROM unnest(%(erased)s::bigint[]) AS first_sentence;

-- name: copy_aligned_sentences
INSERT INTO aligned_sentences (corpus, unit, sentence)
SELECT %(copy)s, unit, sentence FROM aligned_sentences
WHERE corpus = %(corpus)s AND (
    SELECT digest IS NOT NULL FROM corpus_passages WHERE corpus = %(copy)s AND first_sentence <= sentence
    ORDER BY first_sentence DESC LIMIT 1
);

-- name: add_corpus_block
INSERT INTO corpus_blocks (corpus, number, forms, sentence_lengths)
VALUES (%(corpus)s, %(number)s, %(forms)b, %(lengths)b);

-- name: replace_corpus
-- Without their inputs, these builds are never repeated.
UPDATE builds SET corpus = %(copy)s, inputs = NULL WHERE id = ANY(%(builds)s::integer[]);

-- name: delete_corpus_if_unused
DELETE FROM corpora WHERE id = %(corpus)s AND NOT EXISTS (SELECT FROM builds WHERE corpus = %(corpus)s);

-- name: delete_passages_if_unused
DELETE FROM passages p
WHERE digest = ANY(%(digests)s) AND NOT EXISTS (SELECT FROM corpus_passages c WHERE c.digest = p.digest);

-- name: builds_with_erased_files
SELECT id FROM builds b
WHERE space = %(space)s AND EXISTS (SELECT FROM corpus_passages WHERE corpus = b.corpus AND digest IS NULL);
