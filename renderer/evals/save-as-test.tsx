import { Button, Menu, Select, Text } from '@mantine/core';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { FlaskConical } from 'lucide-react';
import { useId, useState, type ReactElement } from 'react';
import { api, orpc } from '../client/api.ts';
import { useCommands } from '../shell/command.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { notify } from '../ui/notices.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { ExpectationControl } from './cases/expectation-control.tsx';

const NAMED_CHARACTERS = 50;

async function saveCase(
  skill: string,
  query: string,
  shouldTrigger: boolean,
  turn?: number,
): Promise<void> {
  const cases = [{ query, shouldTrigger, modelWritten: false }];
  const { undo } = await api.evals.changeCases({
    skill,
    turn,
    kind: 'triggers',
    edit: { action: 'add', cases },
  });
  if (undo === null) notify(`${skill} already has this test.`);
  else
    offerUndo(`Saved as a test: it should ${shouldTrigger ? '' : 'not '}load ${skill}.`, { undo });
}

function ChooseSkillDialog({
  message,
  onClose,
}: {
  message: string;
  onClose: () => void;
}): ReactElement {
  const [skill, setSkill] = useState<string | null>(null);
  const [filter, setFilter] = useState('');
  const [shouldTrigger, setShouldTrigger] = useState(true);
  const found = useQuery(
    orpc.evals.skills.queryOptions({
      input: { filter: filter === skill ? '' : filter },
      placeholderData: keepPreviousData,
    }),
  ).data;
  const names = new Set([
    ...(found?.skills.map(({ name }) => name) ?? []),
    ...(skill === null ? [] : [skill]),
  ]);
  return (
    <FormDialog
      title="Save as a test"
      action="Save"
      ready={skill !== null}
      onClose={onClose}
      onSubmit={() => saveCase(skill ?? '', message, shouldTrigger)}
    >
      <Text lineClamp={4}>“{message}”</Text>
      <ExpectationControl
        label="What should happen"
        value={shouldTrigger}
        onChange={setShouldTrigger}
      />
      <Select
        label="Skill"
        placeholder="Choose a skill"
        searchable
        nothingFoundMessage="No skill matches"
        data={[...names]}
        value={skill}
        onChange={setSkill}
        onSearchChange={setFilter}
      />
    </FormDialog>
  );
}

/** Turns a chat's message into a trigger case. `loaded` names the skills that the model chose. */
export function SaveAsTest({
  turn,
  message,
  loaded,
}: {
  turn: number;
  message: string;
  loaded: readonly string[];
}): ReactElement {
  const [isChoosing, setChoosing] = useState(false);
  const save = useMutation({
    mutationFn: ({ skill, should }: { skill: string; should: boolean }) =>
      saveCase(skill, message, should, turn),
  });
  const id = useId();
  useCommands([
    message.trim() !== '' && {
      id,
      label: `Save as a test: “${message.slice(0, NAMED_CHARACTERS)}”`,
      group: 'Tests',
      run: () => setChoosing(true),
    },
  ]);
  const button = (onClick?: () => void): ReactElement => (
    <Button
      variant="subtle"
      color="gray"
      size="compact-xs"
      leftSection={<FlaskConical size={13} />}
      disabled={!message.trim()}
      onClick={onClick}
    >
      Save as test
    </Button>
  );
  return (
    <>
      {loaded.length === 0 ? (
        button(() => setChoosing(true))
      ) : (
        <Menu position="bottom-start">
          <Menu.Target>{button()}</Menu.Target>
          <Menu.Dropdown>
            <Menu.Label>This message…</Menu.Label>
            {loaded.flatMap((skill) =>
              [true, false].map((should) => (
                <Menu.Item
                  key={`${should} ${skill}`}
                  onClick={() => save.mutate({ skill, should })}
                >
                  Should {should ? '' : 'not '}load {skill}
                </Menu.Item>
              )),
            )}
            <Menu.Item onClick={() => setChoosing(true)}>Tests another skill…</Menu.Item>
          </Menu.Dropdown>
        </Menu>
      )}
      {isChoosing && <ChooseSkillDialog message={message} onClose={() => setChoosing(false)} />}
    </>
  );
}
