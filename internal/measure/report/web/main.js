// The report's page.
import { start } from "page/viewer.js";
import { episodeList } from "./episodes.js";
import { answerView, overview, tablesView, taxonomyView } from "./figures.js";

const { heatMaps = [], tables } = overview;
const answer = { view: "answer" };

start({
  views: [
    { id: "answer", title: "Answer", draw: answerView },
    ...(heatMaps.length > 0 ? [{ id: "taxonomy", title: "Taxonomy", draw: taxonomyView }] : []),
    ...(tables ? [{ id: "tables", title: "Tables", draw: tablesView }] : []),
  ],
  keys: { axis: (value) => heatMaps.includes(value) },
  aliases: { success: answer, defences: answer, changes: answer },
  wordKey: "case",
  list: episodeList,
});
