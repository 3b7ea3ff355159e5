import { Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { needsAttention } from '../../shared/agents/agent-view.ts';
import { basisText } from '../../shared/agents/agents.ts';
import type { AgentCheck } from '../../shared/agents/check-for-agents.ts';
import { StatusMark } from './status-mark.tsx';

/** What each real agent would make of the text being edited. */
export function AgentCheckPanel({ checks }: { checks: readonly AgentCheck[] }): ReactElement {
  return (
    <Table
      verticalSpacing={4}
      horizontalSpacing="sm"
      aria-label="What each agent does with this skill"
    >
      <Table.Tbody>
        {checks.map((check) => (
          <Table.Tr key={check.agent.id} style={{ verticalAlign: 'top' }}>
            <Table.Th
              scope="row"
              w="1%"
              fz="xs"
              style={{ whiteSpace: 'nowrap' }}
              title={basisText(check.agent)}
            >
              {check.agent.name}{' '}
              <Text span size="xs" c="dimmed">
                {check.agent.basis === 'measured' ? check.agent.version : 'not measured'}
              </Text>
            </Table.Th>
            <Table.Td w="1%">
              <StatusMark status={check.status} warn={needsAttention(check)} />
            </Table.Td>
            <Table.Td>
              {check.remarks.map(({ code, message, fix }) => (
                <Text key={code} size="xs">
                  {message}{' '}
                  <Text span inherit c="dimmed">
                    {fix}
                  </Text>
                </Text>
              ))}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
