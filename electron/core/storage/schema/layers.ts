export const layersSchema = `
  CREATE TABLE layer_files (
    layer TEXT NOT NULL,
    path TEXT NOT NULL,
    executable INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (layer, path)
  ) STRICT;
`;
