export { createLibrary, type Library, type LocatedCopy } from './create-library.ts';
export { EXAMPLES_FOLDER, examplesLeftOut, exampleStack, findExamples } from './example-stack.ts';
export { folderOffers } from './folder-offers.ts';
export { countInnerSkills } from './inner-skills.ts';
export { checkoutFolder, layerRoots } from './layer-backend.ts';
export { filterRows, pageOfRows, ROW_FILTERS, type RowQuery } from './library-rows.ts';
export { librarySettingsSchema } from './library-settings.ts';
export { createNameOrder, orderFor, ROW_SORTS } from './row-order.ts';
export { serialJob } from './serial-job.ts';
export { copyContent, skillDetail, topCopies } from './skill-detail.ts';
export { createStackChanges, type StackChanges } from './stack-changes.ts';
export { namesInUse, stackRecords } from './stack-records.ts';
export {
  backendOf,
  createStackView,
  problemsOf,
  problemsOfCopy,
  type LayerView,
  type StackView,
} from './stack-view.ts';
export { createStacks, type Stacks } from './stacks.ts';
export { estimateTokenCost, type SumTokens } from './token-cost.ts';
export { createBrokenCopies, standInWarning } from './broken-copies.ts';
export { isPublished } from './delivered-copies.ts';
