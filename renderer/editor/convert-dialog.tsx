import { Box, Button, Modal, Select, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { orpc } from '../client/api.ts';
import { CodeEditor } from '../monaco/code-editor.tsx';
import { onFirstClick } from '../ui/first-click.ts';
import { Loaded } from '../ui/loaded.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { DialogButtons } from './dialog-buttons.tsx';
import classes from './editor.module.css';

const ENCODINGS = Object.entries({
  'windows-1252': 'Western European, Windows',
  macintosh: 'Western European, older Mac',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1257': 'Baltic',
  'windows-1258': 'Vietnamese',
  'windows-874': 'Thai',
  gbk: 'Chinese, simplified: GBK, GB2312 or GB18030',
  big5: 'Chinese, traditional',
  shift_jis: 'Japanese',
  'euc-kr': 'Korean',
  'utf-16le': 'Unicode with no mark',
}).map(([value, name]) => ({ value, label: `${name} (${value})` }));

/** Nothing in a file says which older encoding it is in, so the user picks the one that reads right. */
export function ConvertDialog({
  path,
  file,
  onClose,
}: {
  path: string;
  file: string;
  onClose: () => void;
}): ReactElement {
  const [encoding, setEncoding] = useState('');
  const input = { path, file, encoding };
  const preview = useQuery(
    orpc.editor.readAs.queryOptions({ input, gcTime: 0, enabled: encoding !== '' }),
  );
  const convert = useMutation(
    orpc.editor.convert.mutationOptions({
      onSuccess(done) {
        offerUndo(`Converted ${file} to UTF-8.`, done);
        onClose();
      },
    }),
  );
  return (
    <Modal opened onClose={onClose} title={`Convert ${file} to UTF-8`} size={720}>
      <Select
        label="It was written in"
        description="Choose until the text below reads right. The file as it is now goes into the history."
        data={ENCODINGS}
        placeholder="Choose an encoding"
        searchable
        value={encoding || null}
        allowDeselect={false}
        onChange={(value) => setEncoding(value ?? encoding)}
      />
      <Box className={classes.framed} h={300} mt="sm">
        {encoding === '' ? (
          <Text p="sm" c="dimmed">
            The file does not say. Its text shows here once you choose.
          </Text>
        ) : (
          <Loaded query={preview}>
            {({ text }) => <CodeEditor value={text} fileName={file} label="The converted text" />}
          </Loaded>
        )}
      </Box>
      <DialogButtons onCancel={onClose}>
        <Button
          disabled={!preview.isSuccess}
          loading={convert.isPending}
          onClick={onFirstClick(() => convert.mutate({ ...input, hash: preview.data?.hash ?? '' }))}
        >
          Convert
        </Button>
      </DialogButtons>
    </Modal>
  );
}
