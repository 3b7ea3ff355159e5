/** Every place in the app. A screen gets its own member as the `route` prop. */
export type Route =
  | {
      screen: 'library';
      skill?: string;
      /** A file that the system opened with the app. */ importFrom?: string;
      /** A dialog to open. */
      open?: 'new' | 'import' | 'trash' | 'project' | 'agent-folders';
    }
  | { screen: 'editor'; path: string; file?: string; line?: number }
  /** A new skill's text, shown for review before anything is saved. */
  | { screen: 'editor'; newText: string }
  | { screen: 'layers'; tab?: 'order' | 'overrides' | 'compare-stacks' | 'share'; skill?: string }
  /** Two copies of a skill, by path. */
  | { screen: 'layers'; tab: 'compare-copies'; before: string; after: string }
  | {
      screen: 'playground';
      /** A route with no details leads to the chat that was open last. */
      chat?: string;
      isNew?: true;
      /** Start a new chat to try this skill. */
      skill?: string;
      /** An unsaved draft of the copy at this path goes on top. */
      draftOf?: string;
      /** One column for each of these stack ids. */
      stacks?: string[];
      /** Use what a real agent lists as the library. */
      agentView?: { agent: string; project?: string; contextTokens?: number };
    }
  | { screen: 'tests'; skill?: string; run?: string; againstOverridden?: boolean }
  | { screen: 'agents'; agent?: string }
  | { screen: 'settings'; section?: string };

export type RouteTo<Screen extends Route['screen']> = Extract<Route, { screen: Screen }>;
