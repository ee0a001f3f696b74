// Prints how Asciidoctor reads each file that is named, as a JSON list. Texts are HTML.
const fs = require("node:fs");
const asciidoctor = require("@asciidoctor/core");

async function walk(block, found) {
  if (block.context === "section" || block.context === "floating_title") {
    found.headings.push([block.level + 1, await block.getTitle()]);
  } else if (block.context !== "document" && block.context !== "image" && block.hasTitle()) {
    found.paragraphs.push(await block.getTitle());
  }
  if (block.context === "dlist") {
    for (const [terms, description] of block.getItems()) {
      for (const term of terms) found.items.push(`${await term.getText()}:`);
      if (description?.hasText()) found.items.push(`${found.items.pop()} ${await description.getText()}`);
      for (const child of description?.getBlocks() ?? []) await walk(child, found);
    }
    return;
  }
  if (block.context === "list_item") {
    found.items.push(await block.getText());
  } else if (block.context === "table") {
    for (const row of [...block.rows.head, ...block.rows.body, ...block.rows.foot]) {
      found.rows.push(await Promise.all(row.map((cell) => cell.getText())));
    }
  } else if (block.contentModel === "simple") {
    found.paragraphs.push(await block.getContent());
  } else if (block.contentModel === "verbatim" || block.contentModel === "raw") {
    found.code.push(block.getSource());
  }
  for (const child of block.getBlocks()) await walk(child, found);
}

async function outline(file) {
  const logger = asciidoctor.MemoryLogger.create();
  asciidoctor.LoggerManager.setLogger(logger);
  const attributes = { "skip-front-matter": "", "relfilesuffix": ".adoc", "toc!": "" };
  const document = await asciidoctor.load(fs.readFileSync(file, "utf8"), { attributes });
  const found = { headings: [], paragraphs: [], items: [], rows: [], code: [] };
  found.html = await document.convert();
  found.attributes = document.getAttributes();
  if (document.hasHeader()) found.headings.push([1, await document.getDocumentTitle()]);
  await walk(document, found);
  const problems = logger.getMessages().filter((message) => !["DEBUG", "INFO"].includes(message.getSeverity()));
  return { ...found, warnings: problems.map((message) => message.getText()) };
}

async function main() {
  const outlines = [];
  for (const file of process.argv.slice(2)) outlines.push(await outline(file));
  console.log(JSON.stringify(outlines));
}

main();
