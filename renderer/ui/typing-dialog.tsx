import { Modal, Text, type ModalProps } from '@mantine/core';
import { useEffect, useState, type ReactElement } from 'react';
import { t } from './words.ts';

/** Keeps Back, Forward and the palette from leading away, and calls `onHeld` instead. A reload asks first. */
function holdPlace(onHeld: () => void): () => void {
  const here = location.hash;
  const released = new AbortController();
  const options = { capture: true, signal: released.signal };
  // This comes before `hashchange`, so the screen never sees the other address.
  window.addEventListener(
    'popstate',
    () => {
      history.pushState(null, '', here);
      onHeld();
    },
    options,
  );
  window.addEventListener(
    'keydown',
    (event) => {
      const opensPalette = event.shiftKey ? /^p$/i : /^k$/i;
      if (!(event.ctrlKey || event.metaKey) || !opensPalette.test(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
      onHeld();
    },
    options,
  );
  window.addEventListener('beforeunload', (event) => event.preventDefault(), options);
  // The reload after a restore must not be refused: nothing that the page holds is true any more.
  window.addEventListener('restored', () => released.abort(), options);
  return () => released.abort();
}

/** A dialog with text fields. Once something is typed in it, only its own buttons close it. */
export function TypingDialog({
  children,
  holdsWork = false,
  ...modal
}: Pick<ModalProps, 'title' | 'size' | 'onClose' | 'children'> & {
  /** It holds work that was not typed, such as drafted cases. */
  holdsWork?: boolean | undefined;
}): ReactElement {
  const [isTyped, setTyped] = useState(false);
  const [wasHeld, setHeld] = useState(false);
  const holds = isTyped || holdsWork;
  useEffect(() => (holds ? holdPlace(() => setHeld(true)) : undefined), [holds]);
  return (
    <Modal
      {...modal}
      opened
      closeOnClickOutside={false}
      closeOnEscape={!holds}
      onInput={({ nativeEvent }) => nativeEvent instanceof InputEvent && setTyped(true)}
      onKeyDown={({ key }) => key === 'Escape' && holds && setHeld(true)}
    >
      {children}
      {wasHeld && (
        <Text role="status" size="xs" c="dimmed" ta="right" mt="md">
          {t('shell.typing-kept')}
        </Text>
      )}
    </Modal>
  );
}
