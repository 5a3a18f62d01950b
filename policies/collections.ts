export { cached, memoize } from "../model/cache";
export { groupBy, listText, repeats } from "../model/lists";
