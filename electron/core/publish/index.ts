export { createPublish, type Publish, type PublishPlan } from './create-publish.ts';
