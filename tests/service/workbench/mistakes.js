// Mistakes that `make lint` must catch. tsc fails on a marked line that it finds nothing wrong with. This never runs.
import { call } from "../../../service/workbench/core/api.js";
import { download } from "../../../service/workbench/core/files.js";
import { useAnswer, usePages } from "../../../service/workbench/core/loading.js";
import { write } from "../../../service/workbench/core/writing.js";
import { whenLoaded } from "../../../service/workbench/parts/basics.js";
import { edit } from "../../../service/workbench/views/concept/edits.js";

const misspelt = { term: "hive", filter: { singleWords: true, minFrequence: 2 } };

// @ts-expect-error: no such RPC
call("Relatd", { term: "hive" });
// @ts-expect-error: a field of a request, however deep and wherever it was written
call("Related", misspelt);
// @ts-expect-error: a value of an enum
call("Related", { term: "hive", relation: "RELATION_COUSIN" });
// @ts-expect-error: it streams
call("Export", {});
// @ts-expect-error: a field of a download
download("Export", { space: "bees", formt: "tbx" }, "bees.tbx");
// @ts-expect-error: a field of an answer
whenLoaded(useAnswer("Examples", { term: "hive" }), ({ sentences }) => sentences[0].txt);
// @ts-expect-error: the field that holds a list
usePages("ListConcepts", {}, "concept");
// @ts-expect-error: a field of a write
write({ text: "Sifted", method: "Sift", request: () => ({ terms: ["hive"], verdct: "VERDICT_ACCEPTED" }) });
// @ts-expect-error: a field of an edit's step
edit("Merged", async () => [{ merge: { concept: "c1", others: "c2" } }]);
