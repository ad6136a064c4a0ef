-- name: find_corpus
SELECT id FROM corpora WHERE key = %(key)s;

-- name: add_corpus
INSERT INTO corpora (key, forms) VALUES (%(key)s, %(forms)b::text[]) RETURNING id;

-- name: known_passages
SELECT digest FROM passages WHERE digest = ANY(%(digests)s);

-- name: passages_of_corpus
SELECT digest, source FROM corpus_passages WHERE corpus = %(corpus)s AND digest IS NOT NULL;

-- name: shares_a_sentence
SELECT 1 FROM passages WHERE digest = ANY(%(digests)s) AND sentences && %(sentences)s::text[] LIMIT 1;

-- name: corpus_forms
SELECT forms FROM corpora WHERE id = %(corpus)s;

-- name: corpus_sentence_lengths
SELECT sentence_lengths FROM corpus_blocks WHERE corpus = %(corpus)s ORDER BY number;

-- name: corpus_block
SELECT forms FROM corpus_blocks WHERE corpus = %(corpus)s AND number = %(number)s;

-- name: document_starts
-- A source is unique in its corpus. Each erased passage counts as a document without words.
SELECT min(first_sentence) FROM corpus_passages WHERE corpus = %(corpus)s
GROUP BY source, CASE WHEN digest IS NULL THEN first_sentence END ORDER BY 1;

-- name: any_erased_passage
SELECT 1 FROM corpus_passages WHERE corpus = %(corpus)s AND digest IS NULL LIMIT 1;

-- name: file_beyond
SELECT metadata ->> 'file' FROM corpus_passages WHERE corpus = %(corpus)s AND digest IS NOT NULL
EXCEPT SELECT metadata ->> 'file' FROM corpus_passages WHERE corpus = %(other)s
LIMIT 1;

-- name: metadata_keys
SELECT DISTINCT jsonb_object_keys(metadata) FROM corpus_passages WHERE corpus = %(corpus)s ORDER BY 1;

-- name: metadata_values
SELECT first_sentence, coalesce(metadata ->> %(key)s::text, '') FROM corpus_passages WHERE corpus = %(corpus)s
ORDER BY first_sentence;

-- name: sentences
SELECT coalesce(p.sentences[wanted.number - c.first_sentence + 1], ''),
    c.source, c.title, c.metadata, c.first_sentence, c.offsets
FROM unnest(%(numbers)s::bigint[]) WITH ORDINALITY AS wanted (number, place)
CROSS JOIN LATERAL (
    SELECT * FROM corpus_passages WHERE corpus = %(corpus)s AND first_sentence <= wanted.number
    ORDER BY first_sentence DESC LIMIT 1
) c
LEFT JOIN passages p USING (digest)
ORDER BY wanted.place;

-- name: aligned_sentences
SELECT coalesce(array_agg(unit ORDER BY sentence, unit), '{}'), coalesce(array_agg(sentence ORDER BY sentence), '{}')
FROM aligned_sentences WHERE corpus = %(corpus)s;
