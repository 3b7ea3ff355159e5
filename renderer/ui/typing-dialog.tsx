import { Modal, Text, type ModalProps } from '@mantine/core';
import { useState, type ReactElement } from 'react';

/** A dialog with text fields. Once something is typed in it, only its own buttons close it. */
export function TypingDialog({
  children,
  holdsWork = false,
  ...modal
}: Pick<ModalProps, 'title' | 'size' | 'onClose' | 'children'> & {
  /** It holds work that was not typed, such as drafted cases. */
  holdsWork?: boolean | undefined;
}): ReactElement {
  const [state, setState] = useState<'untouched' | 'typed' | 'held-open'>('untouched');
  return (
    <Modal
      {...modal}
      opened
      closeOnClickOutside={false}
      closeOnEscape={state === 'untouched' && !holdsWork}
      onInput={({ nativeEvent }) => nativeEvent instanceof InputEvent && setState('typed')}
      onKeyDown={({ key }) => key === 'Escape' && state === 'typed' && setState('held-open')}
    >
      {children}
      {state === 'held-open' && (
        <Text role="status" size="xs" c="dimmed" ta="right" mt="xs">
          Escape keeps what you typed. To discard it, close this with a button.
        </Text>
      )}
    </Modal>
  );
}
