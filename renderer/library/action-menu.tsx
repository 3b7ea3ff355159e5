import { ActionIcon, Menu } from '@mantine/core';
import { Ellipsis, type LucideIcon } from 'lucide-react';
import { Fragment, type ReactElement } from 'react';
import { runCommand } from '../shell/all-commands.ts';
import { useCommands, type Command } from '../shell/command.ts';

export interface MenuAction extends Omit<Command, 'group'> {
  icon: LucideIcon;
  /** In the menu, where the subject is plain. By default, the palette's label. */
  text?: string;
}

interface ActionMenuProps {
  label: string;
  /** Their heading in the command palette, which offers them too. */
  group: string;
  sections: (MenuAction | false)[][];
}

export function ActionMenu({ label, group, sections }: ActionMenuProps): ReactElement {
  const offered = sections
    .map((section) => section.flatMap((action) => (action ? { ...action, group } : [])))
    .filter(({ length }) => length > 0);
  useCommands(offered.flat());
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <ActionIcon variant="default" size={30} aria-label={label}>
          <Ellipsis size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {offered.map((section, index) => (
          <Fragment key={index}>
            {index > 0 && <Menu.Divider />}
            {section.map((action) => (
              <Menu.Item
                key={action.id}
                c={action.destructive ? 'var(--mantine-color-error)' : undefined}
                leftSection={<action.icon size={14} />}
                onClick={() => runCommand(action)}
              >
                {action.text ?? action.label}
              </Menu.Item>
            ))}
          </Fragment>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
