// @ts-check
// Lists the GPUs that borrow their table for a problem: node borrowers.js SOURCE PROBLEM
import { load, readSource } from "tunedb";

const [source = ".", problem = "gemm f16 m=1024 n=1024 k=1024"] = process.argv.slice(2);
const tunedb = await load();
const database = tunedb.open([readSource(source)]);
for (const { product } of tunedb.devices().products) {
  const { borrowed, table, pick } = database.pick(problem, { gpu: product });
  if (borrowed) {
    console.log(`${product} borrows ${table}, and gets ${pick}`);
  }
}
database.close();
