PRAGMA foreign_keys = OFF;
PRAGMA user_version = 1;
BEGIN;
CREATE TABLE layer_files (
    layer TEXT NOT NULL,
    path TEXT NOT NULL,
    executable INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (layer, path)
  ) STRICT;
INSERT INTO layer_files VALUES
('notes','recipes/SKILL.md',0,'5b4c44ff-07ea-4c39-9be3-fe294ecef8ac',CAST('---
name: recipes
description: Handles recipes. Use when asked about recipes.
---

# recipes
' AS BLOB)),
('the trash','817311b7-6b52-4c53-96d8-095e2d268aa7/scraps/SKILL.md',0,'a8868a12-41db-4a59-a7a8-177ecdf5d75d',CAST('---
name: scraps
description: Handles scraps. Use when asked about scraps.
---

# scraps
' AS BLOB)),
('notes','recipes/references/soup.md',0,'1e8697ad-6f6b-498c-a24e-65927265f1b0',CAST('Leeks and water.
' AS BLOB));
CREATE TABLE blobs (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT;
INSERT INTO blobs VALUES
('6f5d96c8be22e5938c0c6b85cb21677fbb1c82ec99b64e7c829854dfc3c6c652',CAST('Round down.
' AS BLOB)),
('b42e76a870cb7b6cbb5f7a5084e07ccdf3da361957fb9892a87d6f7cd4febd1a',CAST('#!/bin/sh
echo 3
' AS BLOB)),
('3e7ca4cfde80aea333f357065da88b9a4376047917f0d0b3f28260f720d21183',CAST('---
name: count
description: Adds up receipts. Use when asked for a total.
---

Run the script.
' AS BLOB)),
('17e991e59ce9ced6b8fedda6d32aba0af9e5d36fcb4be0d32e2e0e3a5c880296',CAST('---
name: count
description: Adds up receipts. Use when asked for a total.
---

Run the script.
Show the total.
' AS BLOB)),
('5d8d910591d272938aef5f966e0816e374beaf7b5adf02cca5f8f770596c2ce3',X'00ff01fe'),
('6a1317e8651e8d7205dd2fa4d2940b6a9e01f93da33a0e936f476a942f87c379',CAST('---
name: count
description: Adds up receipts. Use when asked for a total.
---

Run the script.
Show the total.
Name the currency.
' AS BLOB)),
('8b59c4cb338862c93e389e17b6cf578aaed6cff7cc8d6e93395f12402e596c83',CAST('---
name: tally
description: Adds up receipts. Use when asked for a total.
---

Run the script.
Show the total.
Name the currency.
' AS BLOB)),
('052a277b98e1ee4098c8045ae04df59cea0dcac495f0bb0458910e6f3d7afeaf',CAST('#!/bin/sh
echo 4
' AS BLOB)),
('ded37660171ef479c95095fad9354f271e5bcf7cec004e4c3c8ead542f92f416',CAST('Agenda: a list of topics.
' AS BLOB)),
('6a13309bb03571da325b9787c10e832bc16df80eb2f72950646d2ab92b214b3c',CAST('---
name: glossary
description: Explains terms. Use when a word is unclear.
---

Café: 咖啡馆.
' AS BLOB)),
('8fd8e26e359e072aebc825eeb69c939a30f439eec8a8454dbf32ce386df08252',CAST('---
name: minutes
description: Takes minutes. Use after a meeting.
---

List who came.
' AS BLOB)),
('44b9e96ec3d58d042da84b2a1cd0c0f1e594072922de7b24d655a2447f217cf0',CAST('---
name: trips
description: Books trains. Use when planning a trip.
---

# travel
' AS BLOB)),
('a0900a9a91cafbe915f26f960b7e4314a50c2ffa92d2b2ee252ab80266947fe3',CAST('---
name: minutes
description: Takes minutes. Use after a meeting.
---

List who came.
List what was agreed.
' AS BLOB)),
('6d6d6df28a44a65e8ec1ac132cce643554bfd26125e3e16891db55d183336ddd',CAST('---
name: recipes
description: Handles recipes. Use when asked about recipes.
---

# recipes
' AS BLOB)),
('1f6fee6edf31961430ba6d9f23da72d35afb936e0c14d0f61cf6a84406608c42',CAST('---
name: scraps
description: Handles scraps. Use when asked about scraps.
---

# scraps
' AS BLOB)),
('8829e1c668cc75a60db872a9f6d94846004c4ceaee54a4e99c0bc891f15b6d66',CAST('Leeks and water.
' AS BLOB)),
('3e8ef50f4d6e7920bd171034087d392b94512be7b3da1fae422a37c04a0c71db',CAST('---
name: tone
description: Sets the tone of letters. Use when writing to a customer.
---

# Tone

Be polite.

Use short words.

Thank the reader.

Sign with your name.
' AS BLOB)),
('b5bc38d5bc4d61ba7b052c49d4dc2b7f082ccf2276dfa47f9e978b0bcc53426d',CAST('{
  "version": 1,
  "layer": "Company",
  "files": [
    {
      "path": "SKILL.md",
      "lines": [
        "---",
        "name: tone",
        "description: Sets the tone of letters. Use when writing to a customer.",
        "---",
        "",
        "# Tone",
        "",
        "Be polite.",
        "",
        "Use short words.",
        "",
        "Thank the reader.",
        "",
        "Sign with your name."
      ]
    }
  ]
}
' AS BLOB)),
('ef1a44f40485ee3f47bb3d434070638da0bb0bae3b401141bc938b2c26eddc31',CAST('---
name: tone
description: Sets the tone of letters. Use when writing to a customer.
---

# Tone

Be warm.

Use short words.

Thank the reader.

Sign with your name.
' AS BLOB)),
('08d4d5e847ad1f7ea7a5320dfe049f515e7bbffda952acd9596e0596a6fff06f',CAST('FORECAST_TOKEN=made-up-value
' AS BLOB)),
('57098dc7b28d2b3d2b7f69d8a518a06f53c6cff417140877af3039cb065e4e8a',CAST('---
name: forecast
description: Fetches the weather. Use when asked about rain.
---

# forecast
' AS BLOB)),
('8daa6af42fa4ffd5703a08584e83143aae6331f46658ed9bc631dfbfae325679',CAST('{
  "version": 1,
  "folder": "forecast",
  "digest": "e4f62fb1f950bdd25b6741608e7ca589a9e60b1fb86551bea2c07ffdb123cdce",
  "executable": []
}
' AS BLOB)),
('128d40f48a50a6d9afac03c61ddac3d731d317f296ffb4bb076c587db5527eab',CAST('{
  "version": 1,
  "folder": "glossary",
  "digest": "0439bd4175505c61586dc91cbf962f057de03e661cb7a3e3bcd2badfe49ce986",
  "executable": []
}
' AS BLOB)),
('e24b622e62e18cdf86c213eead67f871ecf976504599cdfaf8348a7e7cc6fc63',X'546f2c2066726f6d2c206465636973696f6e2e0d0a'),
('af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534',CAST('---
name: memo
description: Writes memos. Use when asked for a memo.
---

Name who decides.
' AS BLOB)),
('9158be21f5f4d2988b88586ee749c1a420debfd89c10a0e53861571b8b4fe727',CAST('{
  "version": 1,
  "folder": "memo",
  "digest": "049a4fd67d77106742304616e7a03cfeefa9f90d75b3dcd240f5db936fc19d6f",
  "executable": []
}
' AS BLOB)),
('aa95d25619741d4d67f7b5cda7ff17165bd2c416a1ca66960b15314d28a71149',CAST('{
  "version": 1,
  "folder": "recipes",
  "digest": "31a8e534f61d08e920a2c5f1954489d2b4612589359b197f143277c0c6540628",
  "executable": []
}
' AS BLOB)),
('6ef97c0af8721e1388f13604e742b613cfde97d22f64cc2bd40a00091907bf69',CAST('---
name: retired
description: Sends faxes. Use when asked for a fax.
---

# retired
' AS BLOB)),
('6cf107396d36a59ca2bb6e40b3149d7c0135b4d051ae766a305b0e8db5d85c8f',CAST('{
  "version": 1,
  "folder": "retired",
  "digest": "b351c199970071206db48bbb603c53d18558204a09efe5d2c02dd67cde69fd5d",
  "executable": []
}
' AS BLOB)),
('7f299de58f75cbc887318e9a52a3b16c1b1af5f712fe55597fa48b6618af963f',CAST('{
  "version": 1,
  "folder": "tally",
  "digest": "1d95bb332c7ca069c4e0770a105b436f2629b7a05c8429efd3ee213426ec6357",
  "executable": [
    "scripts/sum.sh"
  ]
}
' AS BLOB)),
('99b98b4a344f4915cc128f04a36eabd86029f777839e6a5a920d2e8daacb33a9',CAST('{
  "version": 1,
  "folder": "tone",
  "digest": "19d2bcac3f87fe10fcbc3473f87aab9783d0f2ae7f6d739976f2269796710b06",
  "executable": []
}
' AS BLOB)),
('fabb3e94edf30f0e783c122448f10183371f7276cdd3c29f530fea7b31992bf1',CAST('{
  "version": 1,
  "folder": "trips",
  "digest": "c02237935e30e6ae227c7001669c8702f663a298bf00be0d7812b5a67d03fb7f",
  "executable": []
}
' AS BLOB)),
('5d4c9e08cb839fa89a329f84f2dd9d2ceb9771f554df81542cc9d28256d2d3c9',CAST('The board met.
' AS BLOB)),
('9ff5b0da34937e072ce6645eb32d8f14954b26f0420e5667a9dd692ad8775826',CAST('{"skill_name":"memo","evals":[{"id":1,"prompt":"Write a memo from the notes","files":["evals/files/notes.txt"],"assertions":["Names who decides"],"skillstack":{"checks":[{"type":"file_produced","value":"memo.md"}]}}]}' AS BLOB)),
('2ec2a1ff75fb87557e5ab4d30287d731fdfd677e5cf5e57ee38decd5b54484a9',CAST('[
  {
    "query": "Write a memo",
    "should_trigger": true
  }
]
' AS BLOB)),
('4e9be22d5dab4966fc99ae3b09664a020b4fcb14d664e065756e102fb09e424f',CAST('[
  {
    "query": "Write a memo",
    "should_trigger": true
  },
  {
    "query": "What time is it?",
    "should_trigger": false
  }
]
' AS BLOB));
CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    skill TEXT NOT NULL,
    at INTEGER NOT NULL,
    label TEXT NOT NULL,
    hash TEXT NOT NULL,
    files TEXT NOT NULL
  ) STRICT;
INSERT INTO versions VALUES
(1,'/version-1-home/personal/tally',1798275407472,'As first seen','c49e979d2ebca0b5fc70fbc9719775d171022b915bde7ebacf93374b646f31bb','{"files":[{"path":"SKILL.md","size":96,"executable":false,"stamp":"2720353:96:1798275407362.8809:1798275407362.8809","hash":"3e7ca4cfde80aea333f357065da88b9a4376047917f0d0b3f28260f720d21183"},{"path":"old.md","size":12,"executable":false,"stamp":"2720401:12:1798275407363.4321:1798275407363.4321","hash":"6f5d96c8be22e5938c0c6b85cb21677fbb1c82ec99b64e7c829854dfc3c6c652"},{"path":"scripts/sum.sh","size":17,"executable":true,"stamp":"2720385:17:1798275407362.8809:1798275407363.8022","hash":"b42e76a870cb7b6cbb5f7a5084e07ccdf3da361957fb9892a87d6f7cd4febd1a"}],"partial":false}'),
(2,'/version-1-home/personal/tally',1798275407488,'Edited SKILL.md','ce50f5764d7e1f317db8ad062c3189afd86beb07253f56d15ac9167320f40282','{"files":[{"path":"SKILL.md","size":112,"executable":false,"stamp":"2720515:112:1798275407483.8115:1798275407483.8115:0.6699814782062349","hash":"17e991e59ce9ced6b8fedda6d32aba0af9e5d36fcb4be0d32e2e0e3a5c880296"},{"path":"old.md","size":12,"executable":false,"stamp":"2720401:12:1798275407363.4321:1798275407363.4321","hash":"6f5d96c8be22e5938c0c6b85cb21677fbb1c82ec99b64e7c829854dfc3c6c652"},{"path":"scripts/sum.sh","size":17,"executable":true,"stamp":"2720385:17:1798275407362.8809:1798275407363.8022","hash":"b42e76a870cb7b6cbb5f7a5084e07ccdf3da361957fb9892a87d6f7cd4febd1a"}],"partial":false}'),
(3,'/version-1-home/personal/tally',1798275407502,'Added logo.bin','cdb60c0710b7bfdbdc9aed22e798cddd02a1cd82a7d33e2b02f4b36ca3ed461f','{"files":[{"path":"SKILL.md","size":112,"executable":false,"stamp":"2720515:112:1798275407483.8115:1798275407483.8115:0.7044030287838783","hash":"17e991e59ce9ced6b8fedda6d32aba0af9e5d36fcb4be0d32e2e0e3a5c880296"},{"path":"logo.bin","size":4,"executable":false,"stamp":"2719988:4:1798275407495.8115:1798275407499.8115:0.20126821773841597","hash":"5d8d910591d272938aef5f966e0816e374beaf7b5adf02cca5f8f770596c2ce3"},{"path":"old.md","size":12,"executable":false,"stamp":"2720401:12:1798275407363.4321:1798275407363.4321","hash":"6f5d96c8be22e5938c0c6b85cb21677fbb1c82ec99b64e7c829854dfc3c6c652"},{"path":"scripts/sum.sh","size":17,"executable":true,"stamp":"2720385:17:1798275407362.8809:1798275407363.8022","hash":"b42e76a870cb7b6cbb5f7a5084e07ccdf3da361957fb9892a87d6f7cd4febd1a"}],"partial":false}'),
(4,'/version-1-home/personal/tally',1798275407512,'Deleted old.md','04c7c6ebf4ac914f5dfec47055158046d689dd77f15d2b01fcb559ac5f6ecacc','{"files":[{"path":"SKILL.md","size":112,"executable":false,"stamp":"2720515:112:1798275407483.8115:1798275407483.8115","hash":"17e991e59ce9ced6b8fedda6d32aba0af9e5d36fcb4be0d32e2e0e3a5c880296"},{"path":"logo.bin","size":4,"executable":false,"stamp":"2719988:4:1798275407495.8115:1798275407499.8115:0.0870886973519801","hash":"5d8d910591d272938aef5f966e0816e374beaf7b5adf02cca5f8f770596c2ce3"},{"path":"scripts/sum.sh","size":17,"executable":true,"stamp":"2720385:17:1798275407362.8809:1798275407363.8022","hash":"b42e76a870cb7b6cbb5f7a5084e07ccdf3da361957fb9892a87d6f7cd4febd1a"}],"partial":false}'),
(5,'/version-1-home/personal/tally',1798275407518,'Changed outside Skillstack','78a7756c64cdef5b6d69701647e3158c9d84ff8c3d2381ceacdc027276fc1fa9','{"files":[{"path":"SKILL.md","size":131,"executable":false,"stamp":"2720515:131:1798275407511.8115:1798275407511.8115:0.12743964566124888","hash":"6a1317e8651e8d7205dd2fa4d2940b6a9e01f93da33a0e936f476a942f87c379"},{"path":"logo.bin","size":4,"executable":false,"stamp":"2719988:4:1798275407495.8115:1798275407499.8115:0.45217334229264594","hash":"5d8d910591d272938aef5f966e0816e374beaf7b5adf02cca5f8f770596c2ce3"},{"path":"scripts/sum.sh","size":17,"executable":true,"stamp":"2720385:17:1798275407362.8809:1798275407363.8022","hash":"b42e76a870cb7b6cbb5f7a5084e07ccdf3da361957fb9892a87d6f7cd4febd1a"}],"partial":false}'),
(6,'/version-1-home/personal/tally',1798275407537,'Renamed from count','96b8245cba4a28fac3e539eace347b8a9728c73c349d1c39d60939164c4a2407','{"files":[{"path":"SKILL.md","size":131,"executable":false,"stamp":"2721346:131:1798275407531.8115:1798275407531.8115:0.6917594930774122","hash":"8b59c4cb338862c93e389e17b6cf578aaed6cff7cc8d6e93395f12402e596c83"},{"path":"logo.bin","size":4,"executable":false,"stamp":"2719988:4:1798275407495.8115:1798275407499.8115","hash":"5d8d910591d272938aef5f966e0816e374beaf7b5adf02cca5f8f770596c2ce3"},{"path":"scripts/sum.sh","size":17,"executable":true,"stamp":"2720385:17:1798275407362.8809:1798275407363.8022","hash":"b42e76a870cb7b6cbb5f7a5084e07ccdf3da361957fb9892a87d6f7cd4febd1a"}],"partial":false}'),
(7,'/version-1-home/personal/tally',1798275407548,'Edited scripts/sum.sh','e7817579b61bf387bba2d62c81c208bd55d1db59536ce776095d07357d20ff83','{"files":[{"path":"SKILL.md","size":131,"executable":false,"stamp":"2721346:131:1798275407531.8115:1798275407531.8115:0.184498557038823","hash":"8b59c4cb338862c93e389e17b6cf578aaed6cff7cc8d6e93395f12402e596c83"},{"path":"logo.bin","size":4,"executable":false,"stamp":"2719988:4:1798275407495.8115:1798275407499.8115","hash":"5d8d910591d272938aef5f966e0816e374beaf7b5adf02cca5f8f770596c2ce3"},{"path":"scripts/sum.sh","size":17,"executable":true,"stamp":"2720515:17:1798275407543.8115:1798275407543.8115:0.19513776660370352","hash":"052a277b98e1ee4098c8045ae04df59cea0dcac495f0bb0458910e6f3d7afeaf"}],"partial":false}'),
(8,'/version-1-home/personal/glossary',1798275407602,'Imported from downloads','8d0d372503e1ba41380fe15f2226d0a75f1846c482c5b9e765e67ece66a79ce9','{"files":[{"path":"SKILL.md","size":99,"executable":false,"stamp":"2721473:99:1798275407596.8608:1798275407597.2847:0.6073596432913948","hash":"6a13309bb03571da325b9787c10e832bc16df80eb2f72950646d2ab92b214b3c"},{"path":"spare.md","size":26,"executable":false,"stamp":"2721489:26:1798275407597.5508:1798275407597.8953:0.8593868868686803","hash":"ded37660171ef479c95095fad9354f271e5bcf7cec004e4c3c8ead542f92f416"}],"partial":false}'),
(9,'/version-1-home/personal/minutes',1798275407606,'Imported from downloads','86b098d2db1152233584f628ec0cce4594d1540c4d15ddd680a3961148520713','{"files":[{"path":"SKILL.md","size":87,"executable":false,"stamp":"2721505:87:1798275407604.8367:1798275407605.2224:0.5975588408811255","hash":"8fd8e26e359e072aebc825eeb69c939a30f439eec8a8454dbf32ce386df08252"}],"partial":false}'),
(10,'/version-1-home/personal/trips',1798275407633,'Copied from travel in Company','5c8383b599fa4ce6b3c816f73dcc2f651c6b922e3a746ca1d2cebe89b7d1091b','{"files":[{"path":"SKILL.md","size":83,"executable":false,"stamp":"2721377:83:1798275407629.6204:1798275407629.6204:0.5987812694152788","hash":"44b9e96ec3d58d042da84b2a1cd0c0f1e594072922de7b24d655a2447f217cf0"}],"partial":false}'),
(11,'/version-1-home/personal/glossary',1798275407645,'Deleted spare.md','c2a0da5f548838d974f4c982218a8bc0f043526dd6e5bedaa071900d0e74affb','{"files":[{"path":"SKILL.md","size":99,"executable":false,"stamp":"2721473:99:1798275407596.8608:1798275407597.2847","hash":"6a13309bb03571da325b9787c10e832bc16df80eb2f72950646d2ab92b214b3c"}],"partial":false}'),
(12,'/version-1-home/personal/minutes',1798275407655,'Edited SKILL.md','4f75efd965a61b3418d0d3f28e9961374351c15507be88c19ff7969aebb6fa0e','{"files":[{"path":"SKILL.md","size":109,"executable":false,"stamp":"2721349:109:1798275407651.8115:1798275407651.8115:0.27294745355293815","hash":"a0900a9a91cafbe915f26f960b7e4314a50c2ffa92d2b2ee252ab80266947fe3"}],"partial":false}'),
(13,'database://notes/recipes',1798275407677,'Created','ca7e24201dd1dc7b5a957d6eb10e3e410a790f80a1356bf17babb5e7ea0dba05','{"files":[{"path":"SKILL.md","size":93,"executable":false,"stamp":"5b4c44ff-07ea-4c39-9be3-fe294ecef8ac","hash":"6d6d6df28a44a65e8ec1ac132cce643554bfd26125e3e16891db55d183336ddd"}],"partial":false}'),
(14,'database://notes/scraps',1798275407688,'Created','96f252a624550ae258b543ad731a08546275f48cf5d3e94d78693e8a061eabbe','{"files":[{"path":"SKILL.md","size":89,"executable":false,"stamp":"a8868a12-41db-4a59-a7a8-177ecdf5d75d","hash":"1f6fee6edf31961430ba6d9f23da72d35afb936e0c14d0f61cf6a84406608c42"}],"partial":false}'),
(15,'database://notes/recipes',1798275407697,'Added references/soup.md','2d38f7dbdf37940e7133ab5abc1cc22e1eda03b895e069faa6b2e3ff9faba041','{"files":[{"path":"SKILL.md","size":93,"executable":false,"stamp":"5b4c44ff-07ea-4c39-9be3-fe294ecef8ac","hash":"6d6d6df28a44a65e8ec1ac132cce643554bfd26125e3e16891db55d183336ddd"},{"path":"references/soup.md","size":17,"executable":false,"stamp":"1e8697ad-6f6b-498c-a24e-65927265f1b0","hash":"8829e1c668cc75a60db872a9f6d94846004c4ceaee54a4e99c0bc891f15b6d66"}],"partial":false}'),
(16,'/version-1-home/team/tone',1798275407716,'Copied from tone in Company','62ba0b1c2096b5b0456da96406a2a92f29771779c258fc567155351ff2400b12','{"files":[{"path":".skillstack/base.json","size":444,"executable":false,"stamp":"2721425:444:1798275407713.4263:1798275407713.4263:0.003467384846620236","hash":"b5bc38d5bc4d61ba7b052c49d4dc2b7f082ccf2276dfa47f9e978b0bcc53426d"},{"path":"SKILL.md","size":169,"executable":false,"stamp":"2721393:169:1798275407713.0002:1798275407713.4263:0.6655207193134989","hash":"3e8ef50f4d6e7920bd171034087d392b94512be7b3da1fae422a37c04a0c71db"}],"partial":false}'),
(17,'/version-1-home/team/tone',1798275407727,'Edited SKILL.md','a819f0bb3398e2c7b8980ee559039d6e832ae24d5972a2550e34006b02d80310','{"files":[{"path":".skillstack/base.json","size":444,"executable":false,"stamp":"2721425:444:1798275407713.4263:1798275407713.4263:0.9736954477525935","hash":"b5bc38d5bc4d61ba7b052c49d4dc2b7f082ccf2276dfa47f9e978b0bcc53426d"},{"path":"SKILL.md","size":167,"executable":false,"stamp":"2721351:167:1798275407723.8115:1798275407723.8115:0.31558065219111187","hash":"ef1a44f40485ee3f47bb3d434070638da0bb0bae3b401141bc938b2c26eddc31"}],"partial":false}'),
(18,'/version-1-home/published/forecast',1798275407797,'Published','3420df03708b8eb1d2dfadefbf752a315278d321f450b39e97d5f0a6d5a3c8b5','{"files":[{"path":".env","size":29,"executable":false,"stamp":"2721393:29:1798275407793.906:1798275407794.3503:0.5748481576511076","hash":"08d4d5e847ad1f7ea7a5320dfe049f515e7bbffda952acd9596e0596a6fff06f"},{"path":".skillstack/published.json","size":143,"executable":false,"stamp":"2721521:143:1798275407794.826:1798275407794.826:0.3699800478065517","hash":"8daa6af42fa4ffd5703a08584e83143aae6331f46658ed9bc631dfbfae325679"},{"path":"SKILL.md","size":96,"executable":false,"stamp":"2721441:96:1798275407794.5242:1798275407794.826:0.7115495781004505","hash":"57098dc7b28d2b3d2b7f69d8a518a06f53c6cff417140877af3039cb065e4e8a"}],"partial":false}'),
(19,'/version-1-home/published/glossary',1798275407801,'Published','adf5d463cc2f86cca552abbf9c66742abacbd4d77c02176784199a6a62e1eb2c','{"files":[{"path":".skillstack/published.json","size":143,"executable":false,"stamp":"2721553:143:1798275407799.661:1798275407799.661:0.6001772215720205","hash":"128d40f48a50a6d9afac03c61ddac3d731d317f296ffb4bb076c587db5527eab"},{"path":"SKILL.md","size":99,"executable":false,"stamp":"2721353:99:1798275407799.3235:1798275407799.661:0.9391478150623718","hash":"6a13309bb03571da325b9787c10e832bc16df80eb2f72950646d2ab92b214b3c"}],"partial":false}'),
(20,'/version-1-home/published/memo',1798275407806,'Published','ec7fbdf2021bcf52f0e3f4d340d8a25a30538367258ed5d8c68ca4348e9b9ad1','{"files":[{"path":".skillstack/published.json","size":139,"executable":false,"stamp":"2721633:139:1798275407804.3464:1798275407804.3464:0.13522700002206323","hash":"9158be21f5f4d2988b88586ee749c1a420debfd89c10a0e53861571b8b4fe727"},{"path":"SKILL.md","size":92,"executable":false,"stamp":"2721569:92:1798275407803.469:1798275407803.7979:0.9718510109206736","hash":"af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534"},{"path":"references/form.md","size":21,"executable":false,"stamp":"2721601:21:1798275407804.0144:1798275407804.3464:0.8154320766139147","hash":"e24b622e62e18cdf86c213eead67f871ecf976504599cdfaf8348a7e7cc6fc63"}],"partial":false}'),
(21,'/version-1-home/published/recipes',1798275407812,'Published','9b40a7965bcf429baaf1056573617578e9d5c1db6b36d4d2f4f418b619827f25','{"files":[{"path":".skillstack/published.json","size":142,"executable":false,"stamp":"2721681:142:1798275407807.8115:1798275407807.8115:0.42065516287954774","hash":"aa95d25619741d4d67f7b5cda7ff17165bd2c416a1ca66960b15314d28a71149"},{"path":"SKILL.md","size":93,"executable":false,"stamp":"2721649:93:1798275407805.413:1798275407805.413:0.2522276620757592","hash":"6d6d6df28a44a65e8ec1ac132cce643554bfd26125e3e16891db55d183336ddd"},{"path":"references/soup.md","size":17,"executable":false,"stamp":"2721665:17:1798275407807.8115:1798275407807.8115:0.5947558523040298","hash":"8829e1c668cc75a60db872a9f6d94846004c4ceaee54a4e99c0bc891f15b6d66"}],"partial":false}'),
(22,'/version-1-home/published/retired',1798275407816,'Published','4f50902272beb57bf61214acddeac7bc1e810430a595a75d981583cc41181342','{"files":[{"path":".skillstack/published.json","size":142,"executable":false,"stamp":"2721729:142:1798275407815.0293:1798275407815.0293:0.29732103124344145","hash":"6cf107396d36a59ca2bb6e40b3149d7c0135b4d051ae766a305b0e8db5d85c8f"},{"path":"SKILL.md","size":85,"executable":false,"stamp":"2721697:85:1798275407814.6921:1798275407815.0293:0.1868256309816695","hash":"6ef97c0af8721e1388f13604e742b613cfde97d22f64cc2bd40a00091907bf69"}],"partial":false}'),
(23,'/version-1-home/published/tally',1798275407822,'Published','bfa81f901e601a5b06fe41d3659aa0f6045fd9a22592099409e1d742740cf481','{"files":[{"path":".skillstack/published.json","size":164,"executable":false,"stamp":"2721825:164:1798275407819.9512:1798275407819.9512:0.3672335435653855","hash":"7f299de58f75cbc887318e9a52a3b16c1b1af5f712fe55597fa48b6618af963f"},{"path":"SKILL.md","size":131,"executable":false,"stamp":"2721745:131:1798275407818.872:1798275407819.2017:0.524394627628287","hash":"8b59c4cb338862c93e389e17b6cf578aaed6cff7cc8d6e93395f12402e596c83"},{"path":"logo.bin","size":4,"executable":false,"stamp":"2721761:4:1798275407819.3523:1798275407819.5613:0.1163506237589198","hash":"5d8d910591d272938aef5f966e0816e374beaf7b5adf02cca5f8f770596c2ce3"},{"path":"scripts/sum.sh","size":17,"executable":true,"stamp":"2721793:17:1798275407819.7502:1798275407819.9512:0.39436626388303175","hash":"052a277b98e1ee4098c8045ae04df59cea0dcac495f0bb0458910e6f3d7afeaf"}],"partial":false}'),
(24,'/version-1-home/published/tone',1798275407826,'Published','5ba26e5a2dec26d849d9d962eab96ebe9e421242ad99f73e6acbf4dee2d80bc5','{"files":[{"path":".skillstack/published.json","size":139,"executable":false,"stamp":"2721873:139:1798275407824.7078:1798275407824.7078:0.5231385216181013","hash":"99b98b4a344f4915cc128f04a36eabd86029f777839e6a5a920d2e8daacb33a9"},{"path":"SKILL.md","size":167,"executable":false,"stamp":"2721841:167:1798275407824.3848:1798275407824.7078:0.2070342097886808","hash":"ef1a44f40485ee3f47bb3d434070638da0bb0bae3b401141bc938b2c26eddc31"}],"partial":false}'),
(25,'/version-1-home/published/trips',1798275407830,'Published','a514e976dc2a7a2aa58b75bb2e68d787f4e20e131f4d819bf0e483c364394888','{"files":[{"path":".skillstack/published.json","size":140,"executable":false,"stamp":"2721921:140:1798275407828.991:1798275407828.991:0.879846134138621","hash":"fabb3e94edf30f0e783c122448f10183371f7276cdd3c29f530fea7b31992bf1"},{"path":"SKILL.md","size":83,"executable":false,"stamp":"2721889:83:1798275407828.6802:1798275407828.991:0.6675208205695626","hash":"44b9e96ec3d58d042da84b2a1cd0c0f1e594072922de7b24d655a2447f217cf0"}],"partial":false}'),
(26,'/version-1-home/team/memo',1798275409303,'As first seen','1ea0d01e88a099f63b9950e70cbd3b8a116b4197762d9d071dc17dbaba1fcdd5','{"files":[{"path":"SKILL.md","size":92,"executable":false,"stamp":"2720129:92:1798275407359.8115:1798275407359.8115","hash":"af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534"},{"path":"evals/evals.json","size":217,"executable":false,"stamp":"2720225:217:1798275407362.6697:1798275407362.6697","hash":"9ff5b0da34937e072ce6645eb32d8f14954b26f0420e5667a9dd692ad8775826"},{"path":"evals/files/notes.txt","size":15,"executable":false,"stamp":"2720209:15:1798275407359.8115:1798275407359.8115","hash":"5d4c9e08cb839fa89a329f84f2dd9d2ceb9771f554df81542cc9d28256d2d3c9"},{"path":"references/form.md","size":21,"executable":false,"stamp":"2720161:21:1798275407359.8115:1798275407359.8115","hash":"e24b622e62e18cdf86c213eead67f871ecf976504599cdfaf8348a7e7cc6fc63"}],"partial":false}'),
(27,'/version-1-home/team/memo',1798275409307,'Changed the test cases','8d9e4db4b911b9d7b8a1a19e643ad9e1d0a1c520711e17c83c1d8bccfdc748ec','{"files":[{"path":"SKILL.md","size":92,"executable":false,"stamp":"2720129:92:1798275407359.8115:1798275407359.8115","hash":"af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534"},{"path":"evals/evals.json","size":217,"executable":false,"stamp":"2720225:217:1798275407362.6697:1798275407362.6697","hash":"9ff5b0da34937e072ce6645eb32d8f14954b26f0420e5667a9dd692ad8775826"},{"path":"evals/files/notes.txt","size":15,"executable":false,"stamp":"2720209:15:1798275407359.8115:1798275407359.8115","hash":"5d4c9e08cb839fa89a329f84f2dd9d2ceb9771f554df81542cc9d28256d2d3c9"},{"path":"evals/triggers.json","size":68,"executable":false,"stamp":"2722017:68:1798275409299.8115:1798275409303.8115:0.2735817592667301","hash":"2ec2a1ff75fb87557e5ab4d30287d731fdfd677e5cf5e57ee38decd5b54484a9"},{"path":"references/form.md","size":21,"executable":false,"stamp":"2720161:21:1798275407359.8115:1798275407359.8115","hash":"e24b622e62e18cdf86c213eead67f871ecf976504599cdfaf8348a7e7cc6fc63"}],"partial":false}'),
(28,'/version-1-home/team/memo',1798275409321,'Changed the test cases','c52d3cdb44b4a916a8fa285a08a33bbc5a970c0d49d7c8be958156d0c12f61a2','{"files":[{"path":"SKILL.md","size":92,"executable":false,"stamp":"2720129:92:1798275407359.8115:1798275407359.8115","hash":"af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534"},{"path":"evals/evals.json","size":217,"executable":false,"stamp":"2720225:217:1798275407362.6697:1798275407362.6697","hash":"9ff5b0da34937e072ce6645eb32d8f14954b26f0420e5667a9dd692ad8775826"},{"path":"evals/files/notes.txt","size":15,"executable":false,"stamp":"2720209:15:1798275407359.8115:1798275407359.8115","hash":"5d4c9e08cb839fa89a329f84f2dd9d2ceb9771f554df81542cc9d28256d2d3c9"},{"path":"evals/triggers.json","size":138,"executable":false,"stamp":"2720114:138:1798275409311.8115:1798275409315.8115:0.45161063330365314","hash":"4e9be22d5dab4966fc99ae3b09664a020b4fcb14d664e065756e102fb09e424f"},{"path":"references/form.md","size":21,"executable":false,"stamp":"2720161:21:1798275407359.8115:1798275407359.8115","hash":"e24b622e62e18cdf86c213eead67f871ecf976504599cdfaf8348a7e7cc6fc63"}],"partial":false}');
CREATE INDEX versions_by_skill ON versions (skill, id);
CREATE TABLE trash (
    id TEXT PRIMARY KEY,
    at INTEGER NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    reason TEXT NOT NULL,
    layer TEXT NOT NULL,
    path TEXT NOT NULL
  ) STRICT;
INSERT INTO trash VALUES
('70a0b1e1-5d4d-4ee2-be81-422fd51b83d0',1798275407510,'old.md from count','file','deleted','{"name":"Personal","source":{"kind":"folder","path":"/version-1-home/personal"},"enabled":true,"exclude":[],"nested":false,"readOnly":false}','count/old.md'),
('844d0aef-e299-4093-b632-a175f41d74aa',1798275407643,'spare.md from glossary','file','deleted','{"name":"Personal","source":{"kind":"folder","path":"/version-1-home/personal"},"enabled":true,"exclude":[],"nested":false,"readOnly":false}','glossary/spare.md'),
('53f0bc77-834f-4f42-83dc-8230718f5052',1798275407665,'minutes','skill','deleted','{"name":"Personal","source":{"kind":"folder","path":"/version-1-home/personal"},"enabled":true,"exclude":[],"nested":false,"readOnly":false}','minutes'),
('817311b7-6b52-4c53-96d8-095e2d268aa7',1798275407700,'scraps','skill','deleted','{"name":"Notes","source":{"kind":"database","id":"notes"},"enabled":true,"exclude":[],"nested":false,"readOnly":false}','scraps'),
('4ca16e63-faaf-48bb-98cc-81387988ab26',1798275407874,'retired','skill','deleted','{"name":"published","source":{"kind":"folder","path":"/version-1-home/published"},"enabled":true,"exclude":[],"nested":false,"readOnly":false}','retired');
CREATE TABLE origins (skill TEXT PRIMARY KEY, origin TEXT NOT NULL) STRICT;
INSERT INTO origins VALUES
('/version-1-home/personal/glossary','{"kind":"folder","source":"/version-1-home/downloads","subfolder":"glossary","at":1798275407594}'),
('trash:53f0bc77-834f-4f42-83dc-8230718f5052','{"kind":"folder","source":"/version-1-home/downloads","subfolder":"minutes","at":1798275407603}'),
('/version-1-home/personal/trips','{"kind":"copy","source":"travel in Company","at":1798275407624}'),
('/version-1-home/team/tone','{"kind":"copy","source":"tone in Company","at":1798275407710}');
CREATE TABLE tags (name TEXT NOT NULL, tag TEXT NOT NULL, PRIMARY KEY (name, tag)) STRICT;
INSERT INTO tags VALUES
('memo','writing'),
('tone','writing'),
('memo','büro'),
('tally','büro');
CREATE TABLE drafts (
    path TEXT NOT NULL,
    file TEXT NOT NULL,
    text TEXT NOT NULL,
    base_hash TEXT,
    edited_at INTEGER NOT NULL,
    PRIMARY KEY (path, file)
  ) STRICT;
INSERT INTO drafts VALUES
('/version-1-home/personal/glossary/SKILL.md','SKILL.md','---
name: glossary
description: Explains terms. Use when a word is unclear.
---

Café: 咖啡馆.
Quorum: enough to vote.
','6a13309bb03571da325b9787c10e832bc16df80eb2f72950646d2ab92b214b3c',1798275407739),
('new:22063520d30f48d5','SKILL.md','---
name: agenda
description: Handles agenda. Use when asked about agenda.
---

# agenda
',NULL,1798275407747);
CREATE TABLE chats (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    setup TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    deleted_at INTEGER
  );
INSERT INTO chats VALUES
('f2eaff29-6b36-4403-a362-d5d0c0861b57','Write a memo','{"columns":[{"id":"a","model":{"provider":"openai-compatible","id":"mock"},"library":{"kind":"stack","id":"review"},"format":null}],"workspace":null,"drafts":[],"temporary":[]}',1798275407940,NULL),
('4831f8d7-478f-41f4-ba68-5a662b0766b6','/missing Say hello','{"columns":[{"id":"a","model":{"provider":"openai-compatible","id":"mock"},"library":{"kind":"stack","id":"review"},"format":null}],"workspace":null,"drafts":[],"temporary":[]}',1798275409132,NULL),
('37866d5a-dc95-48cd-83fb-af174722501f','Book trains for my trip','{"columns":[{"id":"a","model":{"provider":"keyword"},"library":{"kind":"stack","id":null},"format":null},{"id":"b","model":{"provider":"keyword"},"library":{"kind":"stack","id":"review"},"format":null}],"workspace":null,"drafts":[],"temporary":[]}',1798275409169,NULL),
('2fb26256-c651-4fbb-9aed-ed31401f7936','Good morning','{"columns":[{"id":"a","model":{"provider":"keyword"},"library":{"kind":"stack","id":"review"},"format":null}],"workspace":null,"drafts":[],"temporary":[]}',1798275409244,NULL),
('e0018f39-1087-4a58-95c2-d17b9caa9797','Good night','{"columns":[{"id":"a","model":{"provider":"keyword"},"library":{"kind":"stack","id":"review"},"format":null}],"workspace":null,"drafts":[],"temporary":[]}',1798275409265,1798275409286);
CREATE TABLE chat_libraries (hash TEXT PRIMARY KEY, record BLOB NOT NULL);
INSERT INTO chat_libraries VALUES
('faf939699be6bf760a7a3ddcf87124d5e4ed5f319078644e88cf57dc43417089',X'1f8b08000000000002039d91c16ac3301044ff65ce764daebef6541a68a0bd851cb6f29a084b5a23290ec1e4dfbb6e93500809716eda95de9b018d48b28b86518fe86c68502365321d0ad869883c58dee358c0d18163fa685bd46bacf428811c36058cf496936e4704f26a422b910da58c13a5ab2f26af634f79ab5335286f25948b722b9eabacb7d599aa3edfdf96cb17df4c1dd48b20b924e764cf8d16b9a478f6322f6122aeec3694bbc4ffc591b38ddccc739fa047cb67093c2f6022aeecdf4e4c77d7fc2abea770b82d377f0f1ef7471ad83d95f04bdefc80cdf107fb3c1eba8d020000'),
('16f4456cdd4f8d45ffe879163700c59e7f97e5fad1b05e09ad573e50d143f2c9',X'1f8b0800000000000203ad93414fc3300c85ff8bcf1d11d75e392126406237b483dbb82c5a12574936a9aafadf714a0793a0523b71ab13bfef3d3b6a0f914fa126287b381aafa18498b03e420126179a1a3cd9044301163b0af1a569a07cdf1750736b28ca770f1e9d00a0e14035c60453af1ced089d942da68354ea2c00c37e73bf39b02395e4565d54eaede971bbbd733a5b0b178cdf9c2289f3b7c187e51831745706af42648f76dea49d3ad445bdc0c891e3755364c502b08c6a5ad9da0ffb99d3584f708d092b8c542ae5f38d9a148bd8c904d2eb724fa25ff8ca727d14d8153fa1b537ae7e942e1821b1a775f9b3623df8815d8bbe9b67d75f0d7fe3599a83d19abc9c545dfe75fe29ff701d39e099ec4da147e5a2270da68d373e6996ce6e7e3f7c02573e839859040000');
CREATE TABLE chat_turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    column_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    library TEXT REFERENCES chat_libraries,
    facts TEXT NOT NULL,
    -- What was said, folded for searching.
    words TEXT NOT NULL DEFAULT '',
    -- Set when a resend takes its place, and cleared by Undo.
    replaced_by INTEGER
  );
INSERT INTO chat_turns VALUES
(1,'f2eaff29-6b36-4403-a362-d5d0c0861b57','a',0,'faf939699be6bf760a7a3ddcf87124d5e4ed5f319078644e88cf57dc43417089','{"library":"Review","workspace":"/version-1-home/skillstack-data/chats/f2eaff29-6b36-4403-a362-d5d0c0861b57/workspace-a","attached":["notes.txt"],"overrides":[{"name":"memo","layers":[]}],"produced":["memo.md"]}','write a memo
memo
the memo is written.
',NULL),
(2,'4831f8d7-478f-41f4-ba68-5a662b0766b6','a',0,'faf939699be6bf760a7a3ddcf87124d5e4ed5f319078644e88cf57dc43417089','{"library":"Review","workspace":"/version-1-home/skillstack-data/chats/4831f8d7-478f-41f4-ba68-5a662b0766b6/workspace-a","attached":[],"overrides":[],"produced":[]}','/missing say hello
',NULL),
(3,'37866d5a-dc95-48cd-83fb-af174722501f','a',0,'16f4456cdd4f8d45ffe879163700c59e7f97e5fad1b05e09ad573e50d143f2c9','{"library":"Work","workspace":"/version-1-home/skillstack-data/chats/37866d5a-dc95-48cd-83fb-af174722501f/workspace-a","attached":[],"overrides":[{"name":"trips","layers":[]}],"produced":[]}','book trains for my trip
trips
',NULL),
(4,'37866d5a-dc95-48cd-83fb-af174722501f','b',0,'faf939699be6bf760a7a3ddcf87124d5e4ed5f319078644e88cf57dc43417089','{"library":"Review","workspace":"/version-1-home/skillstack-data/chats/37866d5a-dc95-48cd-83fb-af174722501f/workspace-b","attached":[],"overrides":[{"name":"travel","layers":[]}],"produced":[]}','book trains for my trip
travel
',NULL),
(5,'2fb26256-c651-4fbb-9aed-ed31401f7936','a',0,'faf939699be6bf760a7a3ddcf87124d5e4ed5f319078644e88cf57dc43417089','{"library":"Review","workspace":"/version-1-home/skillstack-data/chats/2fb26256-c651-4fbb-9aed-ed31401f7936/workspace-a","attached":[],"overrides":[],"produced":[]}','good morning
',6),
(7,'2fb26256-c651-4fbb-9aed-ed31401f7936','a',0,'faf939699be6bf760a7a3ddcf87124d5e4ed5f319078644e88cf57dc43417089','{"library":"Review","workspace":"/version-1-home/skillstack-data/chats/2fb26256-c651-4fbb-9aed-ed31401f7936/workspace-a","attached":[],"overrides":[],"produced":[]}','good evening
',NULL),
(8,'e0018f39-1087-4a58-95c2-d17b9caa9797','a',0,'faf939699be6bf760a7a3ddcf87124d5e4ed5f319078644e88cf57dc43417089','{"library":"Review","workspace":"/version-1-home/skillstack-data/chats/e0018f39-1087-4a58-95c2-d17b9caa9797/workspace-a","attached":[],"overrides":[],"produced":[]}','good night
',NULL);
CREATE INDEX chat_turns_by_chat ON chat_turns (chat, position);
CREATE TABLE chat_events (
    id INTEGER PRIMARY KEY,
    turn INTEGER NOT NULL REFERENCES chat_turns ON DELETE CASCADE,
    type TEXT NOT NULL,
    -- The name and path of the skill that it loads, if it does.
    skill TEXT,
    skill_path TEXT,
    -- JSON, gzipped where it is a blob.
    event NOT NULL
  );
INSERT INTO chat_events VALUES
(1,1,'turn-started',NULL,NULL,'{"type":"turn-started","message":"Write a memo","files":["notes.txt"],"model":{"provider":"openai-compatible","id":"mock"},"format":"tools","at":1798275407943}'),
(2,1,'skills-offered',NULL,NULL,X'1f8b08000000000002034d8dcb0ac2400c45ff25eb0aa328adddfa016edc1519824da1989994695486d27f37d607eeee8b7327d03c10d4305e7be671255d47895a283e01d4cd0411c36b122888158c9992d9136180b9f8d59af04efc37384818306698cf05048c37e463e46c44f32ab2c0df37deb360eb17fdbdf63e916517894a512d7da45ec9773d13180015ea75b9af36e56eebaacab9f909f8cdf1a8cb000000'),
(3,1,'step-started',NULL,NULL,'{"type":"step-started","step":1,"estimate":{"instructions":233,"listing":91,"skills":0,"conversation":6},"at":1798275408802}'),
(4,1,'request',NULL,NULL,X'1f8b0800000000000203cd554d8f133910fd2ba5dec382d4d3210cec40df405c909016c1a239101439eecab48963f7dad5495a28ff9d2abb33d3b3445a345c907268c7f5f15ed5abf2b782860e8bba08f86f8f918ab288845d51cfcba20f962f5aa2ae9ecd7618a2f1ee627eb1f50ddacab89db2a699ede633dd2a9a69bfed2c129b448eb1f2cdc0bedf1645b25e14b57ce9cda228f90363543718f9dfcf6c11bcc56410074ebd4d26da3b4247e9ef572eee31c02a185cdba15a2c1cffde5b456b1fb635bc33ae3fc0a3c35fcf1e57f0b1456b6b58a9d856f07ea0d63bb8ace6f3eaaa84d03b5011baf4efe518e70ff8b831d6c67ccadfa00282719142af1321e04cd0a94046f75605201537b182bf9d1d805a34019c6252a05c030d461d4c97fd249035ccaa8116035670dda203ef10d686a2f8c258f712b4b216a200582ead57cd327dc3de500b622c2960850c0561f03d349ef33117e36e006dc452c239866aaddfb34705af7238d8aa0122323671e382904f01d7c6326666c667cfbe219b33b1b76b702790256749f51720be27413fd6ee02b6b8f5355c07431c490eecfc2922ec05091789794be954baab920b05b5436ed16bef37514e5ce889536795734249f19de9aa45712ca71ae923861f1492008c5932b4b7a088946e1900338b98c9969cc3e876ec6f2affde874dec94c63aa1739e995474e0b8c72f9c85bcb7279dcaa0a474ebde255d241c77879a6da44959cbff6d64329e882359bde36bc69d0c6ab8414a8db9273dd194001519815fdf75ae82379e6f4c3c8922922834978e6bcf778a926b0aff679c4a13b49781ae122a5636c3263e6712b744fdea2b6aca36c177c8e171b4c9fc46ba531f86ce18ceb2fd6782453c4bc083d2c443c46399c744fa7d6457990a13b091d2df4ff6e5784c8a7848370272376e857306e1073648e3c98556b758f3a03046c203fd962513e60c72d9296a7f3ef807e4256a76280b60aa135e210d86ff6fc5fdac0f6acc5e26772951ce223c0db6143eb5e187b1e5b58ebc3374d2bd1bb2e84d5aadbc6f1fdcab5f2be4049d6cbf55f4b6271c1b75b7b8ce453f53f28c65ea29a53e6da7a56ebdd13988eac9274b8e868a5fd29af708de9e973e3f4b39b571daf60d2e7b798b47d3e391df6e45fcfa5fbd7cf1f4eaf9b3272f5e5e5d1ebf032541b56925080000'),
(5,1,'step-ended',NULL,NULL,'{"type":"step-ended","step":1,"text":"","reasoning":"","messages":[{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_1_0","toolName":"skill__load_skill","input":{"skill_name":"memo"}},{"type":"tool-call","toolCallId":"call_1_1","toolName":"write_file","input":{"path":"memo.md","content":"The board decides.\n"}}]}],"usage":{"inputTokens":449,"outputTokens":20},"at":1798275409070}'),
(6,1,'tool-called',NULL,NULL,'{"type":"tool-called","callId":"75677ca5-cbd0-4152-9dcc-7dab3ba5f6de","tool":"skill__load_skill","input":{"skill_name":"memo"},"at":1798275409071}'),
(7,1,'skill-loaded','memo','/version-1-home/team/memo/SKILL.md','{"type":"skill-loaded","name":"memo","layer":"Team","path":"/version-1-home/team/memo/SKILL.md","hash":"af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534","tokens":46,"callId":"75677ca5-cbd0-4152-9dcc-7dab3ba5f6de","at":1798275409079}'),
(8,1,'tool-returned',NULL,NULL,'{"type":"tool-returned","callId":"75677ca5-cbd0-4152-9dcc-7dab3ba5f6de","text":"<skill_directory>/version-1-home/team/memo</skill_directory>\n<skill_files>\nreferences/form.md\n</skill_files>\n<skill_instructions>\nName who decides.\n</skill_instructions>","at":1798275409082}'),
(9,1,'tool-called',NULL,NULL,'{"type":"tool-called","callId":"3e312cab-413c-4d42-a5a4-a02a64f0236f","tool":"write_file","input":{"path":"memo.md","content":"The board decides.\n"},"at":1798275409084}'),
(10,1,'file-written',NULL,NULL,'{"type":"file-written","path":"memo.md","bytes":19,"callId":"3e312cab-413c-4d42-a5a4-a02a64f0236f","at":1798275409091}'),
(11,1,'tool-returned',NULL,NULL,'{"type":"tool-returned","callId":"3e312cab-413c-4d42-a5a4-a02a64f0236f","text":"Wrote 19 bytes to memo.md.","at":1798275409092}'),
(12,1,'step-started',NULL,NULL,'{"type":"step-started","step":2,"estimate":{"instructions":233,"listing":91,"skills":46,"conversation":41},"at":1798275409094}'),
(13,1,'request',NULL,NULL,X'1f8b0800000000000203cd566d6fdb3610fe2b07ed43374091e3b45b1aa118d0615f0a145bd176e8872a1068e91c71a6488da4620b81fffbee48c9915d0f5bb37d18601822792fcf3df7423e247ee830c9138b7ff4e87c9226ce6397e45769d25b45078df75dbe58dca375d2e88be5456b6a5499d4f742c97a71bf5c548df08bcab49d424f228e6cac4c3d90ee439104e922c9f9abda14494a1fe89cb84347bb9f49c21a8541c00de4ba0d2295d11eb50fdbafb5dba2859595b8564356149a7eef94f06b63db1cde4addefe0dbdd0f2fbecbe043834ae5b012aec9e0dde01ba3e179b65c66d729d85e8370d085dde7a39d6fe0c3462ae5e22a7e83b008523b6ffb2a0404e4093a61bdac7a252c78e1362e835fb51ac037282d68414181d035d4e82a2bbba8c78694a4a86a68d062069f1ad46034c25a7ac7ba30f29e42259402c700ca52195197e11bb6d237c0c2ec025648501006d3436dc81fc522f51da07298b2394d5095325bd2c8e0753407ad18c02161633522c49b60702d1561a6c8686d48d746710aeccd1af40432252f817f06627acfe847ee2ea0c5d6e4f0c94a4f967841cabf39842d232192286ea64e84b32ca8782bee9152f493311bc72b227aa6d429a1358724e84c765991ecd3798df40eed171512008c5e22b43720bc1755430028328731d8947cc8aa19f31be8df1abb719da8300fe8b4a14832bff3a77e85739447c10e8f9ceb5e29daf0c6a892333815b5ac831a6f95cbf2326871a785dd75af436185ddc7454e7a9ce5d80ca795108485bdeb5bf2ec82cc43514c8241afe0dd821b8c79a010e817c23846b3fc7a345b66b86412ff0a46277c7304206b6bfe4cf96fe26b3aff48ccaf8cb0dc2e95a496a1da08891b31df1e93cfec46cc13cde5397ee725f12ad2524b8b953776f87136c01ad3e2c2a368178cf3d5e25494908ceaa16a786d714dfdab2b740b9e3a21363d691ea446adf9e8e0ed5fb873b78d99057bd03d964dbe32eee59956a00a86e50dac06ee496aed3117dc49b7a3a9a948ff83829c8dbb20f5968ea91383400e77e8c3a8391aa63c25b9f5783082593fcea20c7e367422dd34e6a8e168e6c66140d384ce840faac1fc33371fb65019ce701650d1ac26d89ed6318843a066f53b2539ca58d32199c75166d647c73a049d309c8df6e30c0b6ba6803b5179ba16e8a289833f0b3d5884fb952a8cd3f7f9d8d9ed3e36e953b26191b271c8ff1984ef49205c3844b438608da39f307adcf9ff25651c39812cc358f9c7c6df233d0be43d72ddcfeb842ec51aeddfa7e2d8eb93127332294f114e5715131fd2f0c545440f15a45bb00a75af8758f4323c16e805f1e45cfd3b2267e8f83e5f39a37a8f63a21ee7cf39eb67288f58e69a4cf5ed61d0354656e3b5db7b1324c91a0d6cdaa33982877569e2432bba96ba527d8d65cfafcb5174bfa7d7a8f049bebcbe797975fdfd8bcb9be5e5d5fe4f6aa8a7aff70a0000'),
(14,1,'step-ended',NULL,NULL,'{"type":"step-ended","step":2,"text":"The memo is written.","reasoning":"","messages":[{"role":"assistant","content":[{"type":"text","text":"The memo is written."}]}],"usage":{"inputTokens":607,"outputTokens":5},"at":1798275409123}'),
(15,1,'turn-ended',NULL,NULL,'{"type":"turn-ended","end":"done","usage":{"inputTokens":1056,"outputTokens":25},"cost":0.002312,"at":1798275409125}'),
(16,2,'turn-started',NULL,NULL,'{"type":"turn-started","message":"/missing Say hello","files":[],"model":{"provider":"openai-compatible","id":"mock"},"format":"tools","at":1798275409133}'),
(17,2,'notice',NULL,NULL,'{"type":"notice","level":"warning","code":"skill-not-found","message":"Nothing was attached for /missing: no skill of that name is available.","nextStep":"Check the name, and that the skill is switched on.","at":1798275409134}'),
(18,2,'skills-offered',NULL,NULL,X'1f8b08000000000002034d8dcb0ac2400c45ff25eb0ad6576db77e4037ee44866053286626651a95a1f4df8df581bbfbe2dc1134f504150cd78e795848db52a406b24f00d5698480fe35f1e4c50ac644d1ec91d0c394fd6a8d7827fe1b1cc4f718124ce70c3c861b721d3819d1bc8accf0f78d732cd8b8597faf9d8b64d9458252504b1fb153726dc7040640852a2fcafdaad86e9665bede4d4f1db285bccb000000'),
(19,2,'step-started',NULL,NULL,'{"type":"step-started","step":1,"estimate":{"instructions":233,"listing":91,"skills":0,"conversation":4},"at":1798275409137}'),
(20,2,'request',NULL,NULL,X'1f8b0800000000000203cd55c16ee33610fd95817a680b2872dd4d9bae6e5bf45260812e362df6502f0c5a1a47ac69522547768485ff7ddf504ea2b4065aa497023e88e69be19b378fc34f858c3d177511f9cf819314659184fba25e96c5101d363a91be5e2c0e1c930dfe6a79b50f2dbbcafa8371b65d1c968ba633b268c2be772c8024e4d8847644eca75591d1aba2d6af66b72a4a7c704ae68e13fefd1d88181c67401a71f43e439ae085bde4bfdff874e4489b6879ebc66ab5f2f8bd7346b621ee6b7a6bfd704f5fdd7f7ffd7545b71d3b57d3c6a4aea277a374c1d3ab6ab9ac6e4a8a832793a8cfffbe3ae7f9826e77d6b934ada66f3291c9fa24716872418493a837516c333813494cdaa58a7ef16e24e9d846f2064591f12db59c9a68fb294e13398baa5aea3872451f3af6143cd3d64ad2583aeb5e52639ca3a404d66b174cbbcedf74b4d29182f508da30a8308d61a036e03cd462fd1db14b5c6a3a0faace8523222a7a33a5a3bd192931b86918049190136ead0367548675406c9ce028ece72df90792254ec9fa2b913088b23f6b77457bde879a3e442bc8a40b04ff96988eca0422a16e95cee4bd2a87483407468b7e0c61977405a16741bd33de6b49067bb6af56c5a99c7b64481cffe690c5dea6a441b7a8541d1010f6112009c13dd84c7d9ed1dbc1e7b6e6344f8b1a18d578b2e25ffb90c1b3de66d45b6c836806d474c792757de61cb584b6595d4061fb247c453f05ecd8f4d0d3246ab0a97248873d233934a7ff32cd9d454dd0fb5865563026680bd653118f8586cd1fdcc88489a167a4e73366aaef5cee3c06d4c1e162b5bfceb86864497c6f1ac11dc0ad9a5caeed3a21544d6d23b72afdf3c33e9e4eb9a12fe9466474e3b1ef1718be0720df2e086d1eb94e3e0747e17bf95f4aa69583e4ba37d2fdfbe4ef1933d01e58efefdc2798002dc77f6ec5f3535fd498a3defcb566b9c8300f06f53384cf6dc0ddc8548f21ee526f1a08121957bec9bef7e3647a9b2723c6e58b7bf5df849cb1d3e1b549c10dc2e7463dcd9d4bd92f483e719947aad40fd369dd74c13653123348c84864638387b0c61ce1c7f53a4cafca74b4f58d1b5a5e0ffa949ea1a7139e5e2378bc6f5efff0edcd77d7dfbc5e5e5f9f3e03aef5718be4070000'),
(21,2,'step-ended',NULL,NULL,'{"type":"step-ended","step":1,"text":"","reasoning":"","messages":[],"usage":{"inputTokens":0,"outputTokens":0},"at":1798275409162}'),
(22,2,'turn-ended',NULL,NULL,'{"type":"turn-ended","end":"error","error":{"code":"key-refused","message":"The server at http://version-1-model.invalid/v1 refused the request, which had no API key (HTTP 401). It said: \"Unknown key\".","nextStep":"Add one in Settings, under Models.","retryable":false},"usage":{"inputTokens":0,"outputTokens":0},"cost":0,"at":1798275409164}'),
(23,3,'turn-started',NULL,NULL,'{"type":"turn-started","message":"Book trains for my trip","files":[],"model":{"provider":"keyword"},"format":"tools","at":1798275409171}'),
(24,4,'turn-started',NULL,NULL,'{"type":"turn-started","message":"Book trains for my trip","files":[],"model":{"provider":"keyword"},"format":"tools","at":1798275409172}'),
(25,3,'skills-offered',NULL,NULL,X'1f8b08000000000002038590cd0ac2400c84df25e70a2a966a1f423d782bb2843695c5eca6ec46a448dfddad7ff4207acb4c3e66606ea07d4750423c5be63893b6a5400d642f03caea061edd88b412a8c6a8e9c9d85348d681d0c1907d90134b8c18fa09b2a710c5234f31474e7ea4a41adb519c105bd1a4278822f3bf16154f3f5a34d82e7e8d3866e0d05f90773e959455d22af218e3398b312cd898c7fd9eca9840c9abc52bf971a36bb04aa6b54c900250a15c149bf5b2c857f3cda2c8873bdfa76f9d7b010000'),
(26,4,'skills-offered',NULL,NULL,X'1f8b08000000000002034d8dcb0ac2400c45ff25eb0a5694b1ddfa016edc1519824da1989994695486d27f37d607eeee8b7327d03c10d4305e7be671255d47895a283e01d4cd0411c36b122888158c9992d9136180b9f8d59af04efc37384818306698cf05048c37e463e46c44f32ab2c0df37deb360eb17fdbdf63e916517894a512d7da45ec9773d13180015ead255fb8ddb6dd755e9dcfc04802b97a2cb000000'),
(27,3,'step-started',NULL,NULL,'{"type":"step-started","step":1,"estimate":{"instructions":233,"listing":161,"skills":0,"conversation":5},"at":1798275409178}'),
(28,4,'step-started',NULL,NULL,'{"type":"step-started","step":1,"estimate":{"instructions":233,"listing":91,"skills":0,"conversation":5},"at":1798275409186}'),
(29,4,'notice',NULL,NULL,'{"type":"notice","level":"info","code":"keyword","message":"Keyword matching, not a model: \"travel\" fits best, by the words: book, trains, trip.","at":1798275409196}'),
(30,4,'step-ended',NULL,NULL,'{"type":"step-ended","step":1,"text":"","reasoning":"","messages":[{"role":"assistant","content":[{"type":"tool-call","toolCallId":"2d609cec-c9e0-4406-9fad-5666ff2c60d5","toolName":"skill__load_skill","input":{"skill_name":"travel"}}]}],"usage":{"inputTokens":0,"outputTokens":0},"at":1798275409197}'),
(31,4,'tool-called',NULL,NULL,'{"type":"tool-called","callId":"cd207b40-89ba-48f4-949e-420a497fa7e3","tool":"skill__load_skill","input":{"skill_name":"travel"},"at":1798275409198}'),
(32,3,'notice',NULL,NULL,'{"type":"notice","level":"info","code":"keyword","message":"Keyword matching, not a model: \"trips\" fits best, by the words: book, trains, trip.","at":1798275409200}'),
(33,3,'step-ended',NULL,NULL,'{"type":"step-ended","step":1,"text":"","reasoning":"","messages":[{"role":"assistant","content":[{"type":"tool-call","toolCallId":"4db570c9-bdf2-4bd8-9fed-dd4cf7276f70","toolName":"skill__load_skill","input":{"skill_name":"trips"}}]}],"usage":{"inputTokens":0,"outputTokens":0},"at":1798275409201}'),
(34,3,'tool-called',NULL,NULL,'{"type":"tool-called","callId":"a0cc09bb-09ac-4d57-ae5c-1083688241a8","tool":"skill__load_skill","input":{"skill_name":"trips"},"at":1798275409201}'),
(35,4,'skill-loaded','travel','/version-1-home/company/travel/SKILL.md','{"type":"skill-loaded","name":"travel","layer":"Company","path":"/version-1-home/company/travel/SKILL.md","hash":"956298e7430ab6074bf6b20b743a5415f150a38d922d21be8e1242776cc59c61","tokens":41,"callId":"cd207b40-89ba-48f4-949e-420a497fa7e3","at":1798275409205}'),
(36,4,'tool-returned',NULL,NULL,'{"type":"tool-returned","callId":"cd207b40-89ba-48f4-949e-420a497fa7e3","text":"<skill_directory>/version-1-home/company/travel</skill_directory>\n<skill_files>\n\n</skill_files>\n<skill_instructions>\n# travel\n</skill_instructions>","at":1798275409207}'),
(37,4,'step-started',NULL,NULL,'{"type":"step-started","step":2,"estimate":{"instructions":233,"listing":91,"skills":41,"conversation":15},"at":1798275409208}'),
(38,4,'step-ended',NULL,NULL,'{"type":"step-ended","step":2,"text":"","reasoning":"","messages":[],"usage":{"inputTokens":0,"outputTokens":0},"at":1798275409209}'),
(39,4,'turn-ended',NULL,NULL,'{"type":"turn-ended","end":"done","usage":{"inputTokens":0,"outputTokens":0},"cost":null,"at":1798275409210}'),
(40,3,'skill-loaded','trips','/version-1-home/personal/trips/SKILL.md','{"type":"skill-loaded","name":"trips","layer":"Personal","path":"/version-1-home/personal/trips/SKILL.md","hash":"44b9e96ec3d58d042da84b2a1cd0c0f1e594072922de7b24d655a2447f217cf0","tokens":42,"callId":"a0cc09bb-09ac-4d57-ae5c-1083688241a8","at":1798275409212}'),
(41,3,'tool-returned',NULL,NULL,'{"type":"tool-returned","callId":"a0cc09bb-09ac-4d57-ae5c-1083688241a8","text":"<skill_directory>/version-1-home/personal/trips</skill_directory>\n<skill_files>\n\n</skill_files>\n<skill_instructions>\n# travel\n</skill_instructions>","at":1798275409213}'),
(42,3,'step-started',NULL,NULL,'{"type":"step-started","step":2,"estimate":{"instructions":233,"listing":161,"skills":42,"conversation":16},"at":1798275409216}'),
(43,3,'step-ended',NULL,NULL,'{"type":"step-ended","step":2,"text":"","reasoning":"","messages":[],"usage":{"inputTokens":0,"outputTokens":0},"at":1798275409216}'),
(44,3,'turn-ended',NULL,NULL,'{"type":"turn-ended","end":"done","usage":{"inputTokens":0,"outputTokens":0},"cost":null,"at":1798275409217}'),
(45,5,'turn-started',NULL,NULL,'{"type":"turn-started","message":"Good morning","files":[],"model":{"provider":"keyword"},"format":"tools","at":1798275409221}'),
(46,5,'skills-offered',NULL,NULL,X'1f8b08000000000002034d8dcb0ac2400c45ff25eb0a5a2cb5ddfa016edc890cc1a650cc4cca342a43997f37d607eeee8b7367d03412b4305d07e669257d4f913a283e01b4a71902fad7c493172b181345b347420fb9f8d51af14efc37d88b1f3124c8e7023c861bf2217032a2791559e0ef1be758b0738bfe5e3b17c9b28b04a5a0963ee2a0e4fa81090c800aeda66e76655d6dd74d5956f9090724df84cb000000'),
(47,5,'step-started',NULL,NULL,'{"type":"step-started","step":1,"estimate":{"instructions":233,"listing":91,"skills":0,"conversation":2},"at":1798275409227}'),
(48,5,'notice',NULL,NULL,'{"type":"notice","level":"info","code":"keyword","message":"Keyword matching, not a model: no skill shares enough words with the message.","at":1798275409228}'),
(49,5,'step-ended',NULL,NULL,'{"type":"step-ended","step":1,"text":"","reasoning":"","messages":[],"usage":{"inputTokens":0,"outputTokens":0},"at":1798275409229}'),
(50,5,'turn-ended',NULL,NULL,'{"type":"turn-ended","end":"done","usage":{"inputTokens":0,"outputTokens":0},"cost":null,"at":1798275409230}'),
(51,7,'turn-started',NULL,NULL,'{"type":"turn-started","message":"Good evening","files":[],"model":{"provider":"keyword"},"format":"tools","at":1798275409246}'),
(52,7,'skills-offered',NULL,NULL,X'1f8b08000000000002034d8dcb0ac2400c45ff25eb0a5a2a7d6cfd0037ee8a0cc1a650cc4cca342a43e9bf1beb0377f7c5b933681a091a98ae03f3b491bea7481d649f009a768680fe35f1e4c50ac644d1ec89d0c392fd6a8d7827fe1b1cc48f18122ce70c3c861bf2317032a2791559e1ef1be758b073abfe5e3b17c9b28b04a5a0963ee2a0e4fa81090c800acdaeacabbcdc17db3a2faae509f826fc35cb000000'),
(53,7,'step-started',NULL,NULL,'{"type":"step-started","step":1,"estimate":{"instructions":233,"listing":91,"skills":0,"conversation":2},"at":1798275409249}'),
(54,7,'notice',NULL,NULL,'{"type":"notice","level":"info","code":"keyword","message":"Keyword matching, not a model: no skill shares enough words with the message.","at":1798275409250}'),
(55,7,'step-ended',NULL,NULL,'{"type":"step-ended","step":1,"text":"","reasoning":"","messages":[],"usage":{"inputTokens":0,"outputTokens":0},"at":1798275409251}'),
(56,7,'turn-ended',NULL,NULL,'{"type":"turn-ended","end":"done","usage":{"inputTokens":0,"outputTokens":0},"cost":null,"at":1798275409252}'),
(57,8,'turn-started',NULL,NULL,'{"type":"turn-started","message":"Good night","files":[],"model":{"provider":"keyword"},"format":"tools","at":1798275409267}'),
(58,8,'skills-offered',NULL,NULL,X'1f8b08000000000002034d8dcb0ac2400c45ff25eb0ab52863bbf503dcb81319824da1989994695486d27f37d607eeee8b7327d03c1034305e7be671255d47895a283e0134a7092286d72450102b183325b347c20073f1ab35e19df86fb0973060cc309f0b08186fc887c8d988e6556481bf6fbc67c1d62ffa7bed7d22cb2e1295a25afa48bd92ef7a2630002a346b57ef2ab7dd9475e5caf909a91263ffcb000000'),
(59,8,'step-started',NULL,NULL,'{"type":"step-started","step":1,"estimate":{"instructions":233,"listing":91,"skills":0,"conversation":2},"at":1798275409271}'),
(60,8,'notice',NULL,NULL,'{"type":"notice","level":"info","code":"keyword","message":"Keyword matching, not a model: no skill shares enough words with the message.","at":1798275409272}'),
(61,8,'step-ended',NULL,NULL,'{"type":"step-ended","step":1,"text":"","reasoning":"","messages":[],"usage":{"inputTokens":0,"outputTokens":0},"at":1798275409273}'),
(62,8,'turn-ended',NULL,NULL,'{"type":"turn-ended","end":"done","usage":{"inputTokens":0,"outputTokens":0},"cost":null,"at":1798275409274}');
CREATE INDEX chat_events_by_turn ON chat_events (turn);
CREATE INDEX chat_events_by_skill ON chat_events (skill) WHERE skill IS NOT NULL;
CREATE TABLE test_runs (
    id TEXT PRIMARY KEY,
    started_at TEXT NOT NULL,
    title TEXT NOT NULL,
    state TEXT NOT NULL,
    failure TEXT,
    owner_pid INTEGER NOT NULL,
    alive_at INTEGER NOT NULL,
    planned_trials INTEGER NOT NULL,
    tokens INTEGER NOT NULL DEFAULT 0,
    max_tokens INTEGER,
    deleted_at INTEGER
  ) STRICT;
INSERT INTO test_runs VALUES
('ae1e13dca940','2026-12-26T08:56:49.341Z','memo','finished',NULL,26566,1798275409341,2,877,NULL,NULL),
('07b8f22dc561','2026-12-26T08:56:49.447Z','memo','finished',NULL,26566,1798275409447,1,1504,NULL,NULL),
('24f816a7d217','2026-12-26T08:56:49.596Z','memo','cancelled',NULL,26566,1798275409596,2,442,NULL,NULL),
('2c97a543fa28','2026-12-26T08:56:49.684Z','memo','finished',NULL,26566,1798275409684,2,435,NULL,NULL);
CREATE TABLE test_plans (
    run TEXT PRIMARY KEY REFERENCES test_runs ON DELETE CASCADE,
    plan TEXT NOT NULL,
    conditions TEXT NOT NULL
  ) STRICT;
INSERT INTO test_plans VALUES
('ae1e13dca940','{"cases":[{"query":"Write a memo","shouldTrigger":true,"modelWritten":false,"kind":"trigger","skill":"memo"},{"query":"What time is it?","shouldTrigger":false,"modelWritten":false,"kind":"trigger","skill":"memo"}],"models":["openai-compatible:mock"],"setups":[{"name":"Review","role":"stack","skills":[{"name":"memo","layer":"Team","hash":"049a4fd67d77106742304616e7a03cfeefa9f90d75b3dcd240f5db936fc19d6f"}],"listingHash":"d1adce75a50be8e45cc779adc1190f59dd99ff73fa6392951bd4d549a2d7093e","promptHash":"1b298fbe45f01493293595d0ea35bf3853dffedfdc53d4a27935a19a3d394844"}],"repeats":1,"judge":"openai-compatible:mock","allowScripts":false,"shard":null,"improvement":null,"notes":["These tools are switched off in the settings: remove_file, skill__execute_script, skill__list_skills, list_dir, read_file."]}','{"models":[{"provider":"openai-compatible","id":"mock"}],"judge":{"provider":"openai-compatible","id":"mock"},"rewriter":null,"options":{"instructions":"Answer briefly.","format":"tools","template":"You have these skills. When one fits the request, load it first and follow it.\n\n{skills_list}","templateLoadsBy":"tool","disabledTools":["remove_file","skill__execute_script","skill__list_skills","list_dir","read_file"],"askBeforeLoad":false,"restrictToAllowedTools":false,"simulateRemoval":true,"maxSteps":12},"stacks":[{"id":"review","name":"Review","layers":[{"name":"Company","source":{"kind":"folder","path":"/version-1-home/company"},"enabled":true,"exclude":[],"nested":false,"readOnly":true},{"name":"Team","source":{"kind":"folder","path":"/version-1-home/team"},"enabled":true,"exclude":["archive"],"nested":false,"readOnly":false},{"name":"Personal","source":{"kind":"folder","path":"/version-1-home/personal"},"enabled":false,"exclude":[],"nested":false,"readOnly":false}],"allow":["memo","tone","travel"],"block":["tone"]}],"stackOfSetup":[0],"concurrency":1,"usesOwnCases":true,"promptTokens":[324]}'),
('07b8f22dc561','{"cases":[{"id":1,"prompt":"Write a memo from the notes","expectedOutput":"","files":["evals/files/notes.txt"],"expectations":["Names who decides"],"checks":[{"type":"file_produced","value":"memo.md"}],"modelWritten":false,"kind":"task","skill":"memo"}],"models":["openai-compatible:mock"],"setups":[{"name":"Review","role":"stack","skills":[{"name":"memo","layer":"Team","hash":"049a4fd67d77106742304616e7a03cfeefa9f90d75b3dcd240f5db936fc19d6f"}],"listingHash":"d1adce75a50be8e45cc779adc1190f59dd99ff73fa6392951bd4d549a2d7093e","promptHash":"1b298fbe45f01493293595d0ea35bf3853dffedfdc53d4a27935a19a3d394844"}],"repeats":1,"judge":"openai-compatible:mock","allowScripts":false,"shard":null,"improvement":null,"notes":["These tools are switched off in the settings: remove_file, skill__execute_script, skill__list_skills, list_dir, read_file.","Expectations are model-judged, by mock (OpenAI-compatible), which judges its own work."]}','{"models":[{"provider":"openai-compatible","id":"mock"}],"judge":{"provider":"openai-compatible","id":"mock"},"rewriter":null,"options":{"instructions":"Answer briefly.","format":"tools","template":"You have these skills. When one fits the request, load it first and follow it.\n\n{skills_list}","templateLoadsBy":"tool","disabledTools":["remove_file","skill__execute_script","skill__list_skills","list_dir","read_file"],"askBeforeLoad":false,"restrictToAllowedTools":false,"simulateRemoval":true,"maxSteps":12},"stacks":[{"id":"review","name":"Review","layers":[{"name":"Company","source":{"kind":"folder","path":"/version-1-home/company"},"enabled":true,"exclude":[],"nested":false,"readOnly":true},{"name":"Team","source":{"kind":"folder","path":"/version-1-home/team"},"enabled":true,"exclude":["archive"],"nested":false,"readOnly":false},{"name":"Personal","source":{"kind":"folder","path":"/version-1-home/personal"},"enabled":false,"exclude":[],"nested":false,"readOnly":false}],"allow":["memo","tone","travel"],"block":["tone"]}],"stackOfSetup":[0],"concurrency":1,"usesOwnCases":true,"promptTokens":[324]}'),
('24f816a7d217','{"cases":[{"query":"Write a memo","shouldTrigger":true,"modelWritten":false,"kind":"trigger","skill":"memo"},{"query":"What time is it?","shouldTrigger":false,"modelWritten":false,"kind":"trigger","skill":"memo"}],"models":["openai-compatible:mock"],"setups":[{"name":"Review","role":"stack","skills":[{"name":"memo","layer":"Team","hash":"049a4fd67d77106742304616e7a03cfeefa9f90d75b3dcd240f5db936fc19d6f"}],"listingHash":"d1adce75a50be8e45cc779adc1190f59dd99ff73fa6392951bd4d549a2d7093e","promptHash":"1b298fbe45f01493293595d0ea35bf3853dffedfdc53d4a27935a19a3d394844"}],"repeats":1,"judge":"openai-compatible:mock","allowScripts":false,"shard":null,"improvement":null,"notes":["These tools are switched off in the settings: remove_file, skill__execute_script, skill__list_skills, list_dir, read_file."]}','{"models":[{"provider":"openai-compatible","id":"mock"}],"judge":{"provider":"openai-compatible","id":"mock"},"rewriter":null,"options":{"instructions":"Answer briefly.","format":"tools","template":"You have these skills. When one fits the request, load it first and follow it.\n\n{skills_list}","templateLoadsBy":"tool","disabledTools":["remove_file","skill__execute_script","skill__list_skills","list_dir","read_file"],"askBeforeLoad":false,"restrictToAllowedTools":false,"simulateRemoval":true,"maxSteps":12},"stacks":[{"id":"review","name":"Review","layers":[{"name":"Company","source":{"kind":"folder","path":"/version-1-home/company"},"enabled":true,"exclude":[],"nested":false,"readOnly":true},{"name":"Team","source":{"kind":"folder","path":"/version-1-home/team"},"enabled":true,"exclude":["archive"],"nested":false,"readOnly":false},{"name":"Personal","source":{"kind":"folder","path":"/version-1-home/personal"},"enabled":false,"exclude":[],"nested":false,"readOnly":false}],"allow":["memo","tone","travel"],"block":["tone"]}],"stackOfSetup":[0],"concurrency":1,"usesOwnCases":true,"promptTokens":[324]}'),
('2c97a543fa28','{"cases":[{"query":"Write a memo","shouldTrigger":true,"modelWritten":false,"kind":"trigger","skill":"memo"},{"query":"What time is it?","shouldTrigger":false,"modelWritten":false,"kind":"trigger","skill":"memo"}],"models":["openai-compatible:mock"],"setups":[{"name":"Review","role":"stack","skills":[{"name":"memo","layer":"Team","hash":"049a4fd67d77106742304616e7a03cfeefa9f90d75b3dcd240f5db936fc19d6f"}],"listingHash":"d1adce75a50be8e45cc779adc1190f59dd99ff73fa6392951bd4d549a2d7093e","promptHash":"1b298fbe45f01493293595d0ea35bf3853dffedfdc53d4a27935a19a3d394844"}],"repeats":1,"judge":"openai-compatible:mock","allowScripts":false,"shard":null,"improvement":null,"notes":["These tools are switched off in the settings: remove_file, skill__execute_script, skill__list_skills, list_dir, read_file."]}','{"models":[{"provider":"openai-compatible","id":"mock"}],"judge":{"provider":"openai-compatible","id":"mock"},"rewriter":null,"options":{"instructions":"Answer briefly.","format":"tools","template":"You have these skills. When one fits the request, load it first and follow it.\n\n{skills_list}","templateLoadsBy":"tool","disabledTools":["remove_file","skill__execute_script","skill__list_skills","list_dir","read_file"],"askBeforeLoad":false,"restrictToAllowedTools":false,"simulateRemoval":true,"maxSteps":12},"stacks":[{"id":"review","name":"Review","layers":[{"name":"Company","source":{"kind":"folder","path":"/version-1-home/company"},"enabled":true,"exclude":[],"nested":false,"readOnly":true},{"name":"Team","source":{"kind":"folder","path":"/version-1-home/team"},"enabled":true,"exclude":["archive"],"nested":false,"readOnly":false},{"name":"Personal","source":{"kind":"folder","path":"/version-1-home/personal"},"enabled":false,"exclude":[],"nested":false,"readOnly":false}],"allow":["memo","tone","travel"],"block":["tone"]}],"stackOfSetup":[0],"concurrency":1,"usesOwnCases":true,"promptTokens":[324]}');
CREATE TABLE test_trials (
    run TEXT NOT NULL REFERENCES test_runs ON DELETE CASCADE,
    id TEXT NOT NULL,
    result TEXT NOT NULL,
    transcript TEXT NOT NULL,
    PRIMARY KEY (run, id)
  ) STRICT;
INSERT INTO test_trials VALUES
('ae1e13dca940','0/0/0/0','{"case":0,"model":0,"setup":0,"repeat":0,"error":null,"loaded":["memo"],"checks":[],"scriptRefused":false,"tokens":442,"durationMs":32}','{"events":[{"type":"turn-started","message":"Write a memo","files":[],"model":{"provider":"openai-compatible","id":"mock"},"format":"tools","at":1798275409350},{"type":"skills-offered","skills":"6341a5b97623244a0e54a54678293902116feec201d149e0cca8d8762d48ce84","manualOnly":[],"tools":["skill__load_skill","skill__read_content","write_file"],"at":1798275409351},{"type":"step-started","step":1,"estimate":{"instructions":233,"listing":91,"skills":0,"conversation":3},"at":1798275409352},{"type":"step-ended","step":1,"text":"","reasoning":"","messages":[{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_4_0","toolName":"skill__load_skill","input":{"skill_name":"memo"}}]}],"usage":{"inputTokens":432,"outputTokens":10},"at":1798275409378},{"type":"tool-called","callId":"f80e0291-41b3-47ef-a638-6d0afc514913","tool":"skill__load_skill","input":{"skill_name":"memo"},"at":1798275409378},{"type":"skill-loaded","name":"memo","layer":"Team","path":"/version-1-home/team/memo/SKILL.md","hash":"af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534","tokens":46,"callId":"f80e0291-41b3-47ef-a638-6d0afc514913","at":1798275409380},{"type":"tool-returned","callId":"f80e0291-41b3-47ef-a638-6d0afc514913","text":"<skill_directory>/version-1-home/team/memo</skill_directory>\n<skill_files>\nreferences/form.md\n</skill_files>\n<skill_instructions>\nName who decides.\n</skill_instructions>","at":1798275409381},{"type":"turn-ended","end":"done","usage":{"inputTokens":432,"outputTokens":10},"cost":0.000944,"at":1798275409381}],"outputs":[],"awaitsJudge":false}'),
('ae1e13dca940','1/0/0/0','{"case":1,"model":0,"setup":0,"repeat":0,"error":null,"loaded":[],"checks":[],"scriptRefused":false,"tokens":435,"durationMs":28}','{"events":[{"type":"turn-started","message":"What time is it?","files":[],"model":{"provider":"openai-compatible","id":"mock"},"format":"tools","at":1798275409386},{"type":"skills-offered","skills":"6341a5b97623244a0e54a54678293902116feec201d149e0cca8d8762d48ce84","manualOnly":[],"tools":["skill__load_skill","skill__read_content","write_file"],"at":1798275409386},{"type":"step-started","step":1,"estimate":{"instructions":233,"listing":91,"skills":0,"conversation":5},"at":1798275409386},{"type":"step-ended","step":1,"text":"Noon.","reasoning":"","messages":[{"role":"assistant","content":[{"type":"text","text":"Noon."}]}],"usage":{"inputTokens":433,"outputTokens":2},"at":1798275409413},{"type":"turn-ended","end":"done","usage":{"inputTokens":433,"outputTokens":2},"cost":0.000882,"at":1798275409413}],"outputs":[],"awaitsJudge":false}'),
('07b8f22dc561','0/0/0/0','{"case":0,"model":0,"setup":0,"repeat":0,"error":null,"loaded":[],"checks":[{"text":"Produces the file “memo.md”","passed":true,"evidence":"Files produced: memo.md","kind":"outcome"},{"text":"Names who decides","passed":true,"evidence":"It names the board.","kind":"model-judged"}],"scriptRefused":false,"tokens":987,"durationMs":66}','{"events":[{"type":"turn-started","message":"Write a memo from the notes","files":["notes.txt"],"model":{"provider":"openai-compatible","id":"mock"},"format":"tools","at":1798275409458},{"type":"skills-offered","skills":"6341a5b97623244a0e54a54678293902116feec201d149e0cca8d8762d48ce84","manualOnly":[],"tools":["skill__load_skill","skill__read_content","write_file"],"at":1798275409459},{"type":"step-started","step":1,"estimate":{"instructions":233,"listing":91,"skills":0,"conversation":9},"at":1798275409459},{"type":"step-ended","step":1,"text":"","reasoning":"","messages":[{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_6_0","toolName":"write_file","input":{"path":"memo.md","content":"The board decides.\n"}}]}],"usage":{"inputTokens":453,"outputTokens":10},"at":1798275409489},{"type":"tool-called","callId":"496bd12a-92ad-4f70-961c-55f2c28cc59b","tool":"write_file","input":{"path":"memo.md","content":"The board decides.\n"},"at":1798275409489},{"type":"file-written","path":"memo.md","bytes":19,"callId":"496bd12a-92ad-4f70-961c-55f2c28cc59b","at":1798275409495},{"type":"tool-returned","callId":"496bd12a-92ad-4f70-961c-55f2c28cc59b","text":"Wrote 19 bytes to memo.md.","at":1798275409495},{"type":"step-started","step":2,"estimate":{"instructions":233,"listing":91,"skills":0,"conversation":34},"at":1798275409496},{"type":"step-ended","step":2,"text":"Done.","reasoning":"","messages":[{"role":"assistant","content":[{"type":"text","text":"Done."}]}],"usage":{"inputTokens":522,"outputTokens":2},"at":1798275409522},{"type":"turn-ended","end":"done","usage":{"inputTokens":975,"outputTokens":12},"cost":0.002046,"at":1798275409522}],"outputs":[{"path":"memo.md","size":19,"hash":"cde7b2e24b124f545b0517eecff5fa4777ad37c8c55ea6ffa20f5d16bf830aba"}],"awaitsJudge":false}'),
('24f816a7d217','0/0/0/0','{"case":0,"model":0,"setup":0,"repeat":0,"error":null,"loaded":["memo"],"checks":[],"scriptRefused":false,"tokens":442,"durationMs":29}','{"events":[{"type":"turn-started","message":"Write a memo","files":[],"model":{"provider":"openai-compatible","id":"mock"},"format":"tools","at":1798275409601},{"type":"skills-offered","skills":"6341a5b97623244a0e54a54678293902116feec201d149e0cca8d8762d48ce84","manualOnly":[],"tools":["skill__load_skill","skill__read_content","write_file"],"at":1798275409602},{"type":"step-started","step":1,"estimate":{"instructions":233,"listing":91,"skills":0,"conversation":3},"at":1798275409602},{"type":"step-ended","step":1,"text":"","reasoning":"","messages":[{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_9_0","toolName":"skill__load_skill","input":{"skill_name":"memo"}}]}],"usage":{"inputTokens":432,"outputTokens":10},"at":1798275409628},{"type":"tool-called","callId":"c6f800cd-355c-4013-ab1c-a7b080ebe1f6","tool":"skill__load_skill","input":{"skill_name":"memo"},"at":1798275409628},{"type":"skill-loaded","name":"memo","layer":"Team","path":"/version-1-home/team/memo/SKILL.md","hash":"af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534","tokens":46,"callId":"c6f800cd-355c-4013-ab1c-a7b080ebe1f6","at":1798275409629},{"type":"tool-returned","callId":"c6f800cd-355c-4013-ab1c-a7b080ebe1f6","text":"<skill_directory>/version-1-home/team/memo</skill_directory>\n<skill_files>\nreferences/form.md\n</skill_files>\n<skill_instructions>\nName who decides.\n</skill_instructions>","at":1798275409630},{"type":"turn-ended","end":"done","usage":{"inputTokens":432,"outputTokens":10},"cost":0.000944,"at":1798275409630}],"outputs":[],"awaitsJudge":false}'),
('2c97a543fa28','0/0/0/0','{"case":0,"model":0,"setup":0,"repeat":0,"error":"The server at http://version-1-model.invalid/v1 refused the request (HTTP 400). It said: \"The request was not understood\". Try another model, or start a new chat.","loaded":[],"checks":[],"scriptRefused":false,"tokens":0,"durationMs":23}','{"events":[{"type":"turn-started","message":"Write a memo","files":[],"model":{"provider":"openai-compatible","id":"mock"},"format":"tools","at":1798275409689},{"type":"skills-offered","skills":"6341a5b97623244a0e54a54678293902116feec201d149e0cca8d8762d48ce84","manualOnly":[],"tools":["skill__load_skill","skill__read_content","write_file"],"at":1798275409691},{"type":"step-started","step":1,"estimate":{"instructions":233,"listing":91,"skills":0,"conversation":3},"at":1798275409691},{"type":"step-ended","step":1,"text":"","reasoning":"","messages":[],"usage":{"inputTokens":0,"outputTokens":0},"at":1798275409712},{"type":"turn-ended","end":"error","error":{"code":"request-refused","message":"The server at http://version-1-model.invalid/v1 refused the request (HTTP 400). It said: \"The request was not understood\".","nextStep":"Try another model, or start a new chat.","retryable":false},"usage":{"inputTokens":0,"outputTokens":0},"cost":0,"at":1798275409712}],"outputs":[],"awaitsJudge":false}'),
('2c97a543fa28','1/0/0/0','{"case":1,"model":0,"setup":0,"repeat":0,"error":null,"loaded":[],"checks":[],"scriptRefused":false,"tokens":435,"durationMs":34}','{"events":[{"type":"turn-started","message":"What time is it?","files":[],"model":{"provider":"openai-compatible","id":"mock"},"format":"tools","at":1798275409715},{"type":"skills-offered","skills":"6341a5b97623244a0e54a54678293902116feec201d149e0cca8d8762d48ce84","manualOnly":[],"tools":["skill__load_skill","skill__read_content","write_file"],"at":1798275409716},{"type":"step-started","step":1,"estimate":{"instructions":233,"listing":91,"skills":0,"conversation":5},"at":1798275409716},{"type":"step-ended","step":1,"text":"Noon.","reasoning":"","messages":[{"role":"assistant","content":[{"type":"text","text":"Noon."}]}],"usage":{"inputTokens":433,"outputTokens":2},"at":1798275409749},{"type":"turn-ended","end":"done","usage":{"inputTokens":433,"outputTokens":2},"cost":0.000882,"at":1798275409749}],"outputs":[],"awaitsJudge":false}');
CREATE TABLE test_scores (
    run TEXT NOT NULL REFERENCES test_runs ON DELETE CASCADE,
    skill TEXT NOT NULL,
    scores TEXT NOT NULL,
    PRIMARY KEY (run, skill)
  ) STRICT;
INSERT INTO test_scores VALUES
('ae1e13dca940','memo','[{"passed":2,"failed":0,"errors":0,"skipped":0,"passRate":{"count":2,"total":2,"rate":1,"low":0.34238022750665303,"high":1},"precision":{"count":1,"total":1,"rate":1,"low":0.20654931437723745,"high":1},"recall":{"count":1,"total":1,"rate":1,"low":0.20654931437723745,"high":1},"model":"openai-compatible:mock","stack":"Review","skillHash":"049a4fd67d77106742304616e7a03cfeefa9f90d75b3dcd240f5db936fc19d6f","casesHash":"a1bcafa31e107b483f10b8fdfad7d30e9a37965ec65a9170279d20ea9d020bf0"}]'),
('07b8f22dc561','memo','[{"passed":1,"failed":0,"errors":0,"skipped":0,"passRate":{"count":1,"total":1,"rate":1,"low":0.20654931437723745,"high":1},"precision":null,"recall":null,"model":"openai-compatible:mock","stack":"Review","skillHash":"049a4fd67d77106742304616e7a03cfeefa9f90d75b3dcd240f5db936fc19d6f","casesHash":"6ba065dc62d94c387af7f2ba0f300903bd1a3b0bf13ef2d9f306c249c37b21d3"}]'),
('24f816a7d217','memo','[{"passed":1,"failed":0,"errors":1,"skipped":0,"passRate":{"count":1,"total":1,"rate":1,"low":0.20654931437723745,"high":1},"precision":{"count":1,"total":1,"rate":1,"low":0.20654931437723745,"high":1},"recall":{"count":1,"total":1,"rate":1,"low":0.20654931437723745,"high":1},"model":"openai-compatible:mock","stack":"Review","skillHash":"049a4fd67d77106742304616e7a03cfeefa9f90d75b3dcd240f5db936fc19d6f","casesHash":"a1bcafa31e107b483f10b8fdfad7d30e9a37965ec65a9170279d20ea9d020bf0"}]'),
('2c97a543fa28','memo','[{"passed":1,"failed":0,"errors":1,"skipped":0,"passRate":{"count":1,"total":1,"rate":1,"low":0.20654931437723745,"high":1},"precision":null,"recall":null,"model":"openai-compatible:mock","stack":"Review","skillHash":"049a4fd67d77106742304616e7a03cfeefa9f90d75b3dcd240f5db936fc19d6f","casesHash":"a1bcafa31e107b483f10b8fdfad7d30e9a37965ec65a9170279d20ea9d020bf0"}]');
CREATE INDEX test_scores_by_skill ON test_scores (skill);
CREATE TABLE test_pins (
    run TEXT NOT NULL REFERENCES test_runs ON DELETE CASCADE,
    shelf TEXT NOT NULL,
    name TEXT NOT NULL,
    hash TEXT NOT NULL,
    PRIMARY KEY (run, shelf, name)
  ) STRICT;
INSERT INTO test_pins VALUES
('ae1e13dca940','listing','stack 0','74485a7432e529159bcf284db6958ae275c07683d5dc9c5adb5f11cf0a262e4b'),
('ae1e13dca940','stack 0','memo','d0367d845d1a62013889daf92ad837bb5ce00a65d36a5bb4966a3d8101e9b368'),
('ae1e13dca940','stack 0','travel','cac053ee9521402c094aa067b7946e8e0b17db720eb2ddd59a4300418aaadbf1'),
('07b8f22dc561','inputs','0','bca727e1e6995a47ae8400fc1edbe2cf88415e0066411f17260d66e220f4c5a2'),
('07b8f22dc561','listing','stack 0','74485a7432e529159bcf284db6958ae275c07683d5dc9c5adb5f11cf0a262e4b'),
('07b8f22dc561','stack 0','memo','d0367d845d1a62013889daf92ad837bb5ce00a65d36a5bb4966a3d8101e9b368'),
('07b8f22dc561','stack 0','travel','cac053ee9521402c094aa067b7946e8e0b17db720eb2ddd59a4300418aaadbf1'),
('24f816a7d217','listing','stack 0','74485a7432e529159bcf284db6958ae275c07683d5dc9c5adb5f11cf0a262e4b'),
('24f816a7d217','stack 0','memo','d0367d845d1a62013889daf92ad837bb5ce00a65d36a5bb4966a3d8101e9b368'),
('24f816a7d217','stack 0','travel','cac053ee9521402c094aa067b7946e8e0b17db720eb2ddd59a4300418aaadbf1'),
('2c97a543fa28','listing','stack 0','74485a7432e529159bcf284db6958ae275c07683d5dc9c5adb5f11cf0a262e4b'),
('2c97a543fa28','stack 0','memo','d0367d845d1a62013889daf92ad837bb5ce00a65d36a5bb4966a3d8101e9b368'),
('2c97a543fa28','stack 0','travel','cac053ee9521402c094aa067b7946e8e0b17db720eb2ddd59a4300418aaadbf1');
CREATE TABLE test_content (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT;
INSERT INTO test_content VALUES
('74485a7432e529159bcf284db6958ae275c07683d5dc9c5adb5f11cf0a262e4b',CAST('[{"name":"memo","description":"Writes memos. Use when asked for a memo.","metadata":{},"allowedTools":[],"manualOnly":false,"extra":{},"layer":"Team","path":"/version-1-home/team/memo/SKILL.md"},{"name":"travel","description":"Books trains. Use when planning a trip.","metadata":{},"allowedTools":[],"manualOnly":false,"extra":{},"layer":"Company","path":"/version-1-home/company/travel/SKILL.md"}]' AS BLOB)),
('af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534',CAST('---
name: memo
description: Writes memos. Use when asked for a memo.
---

Name who decides.
' AS BLOB)),
('e24b622e62e18cdf86c213eead67f871ecf976504599cdfaf8348a7e7cc6fc63',X'546f2c2066726f6d2c206465636973696f6e2e0d0a'),
('d0367d845d1a62013889daf92ad837bb5ce00a65d36a5bb4966a3d8101e9b368',CAST('{"name":"memo","description":"Writes memos. Use when asked for a memo.","metadata":{},"allowedTools":[],"manualOnly":false,"extra":{},"layer":"Team","path":"/version-1-home/team/memo/SKILL.md","directory":"/version-1-home/team/memo","body":"Name who decides.\n","hash":"af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534","files":[{"path":"SKILL.md","size":92,"executable":false,"hash":"af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534"},{"path":"references/form.md","size":21,"executable":false,"hash":"e24b622e62e18cdf86c213eead67f871ecf976504599cdfaf8348a7e7cc6fc63"}]}' AS BLOB)),
('956298e7430ab6074bf6b20b743a5415f150a38d922d21be8e1242776cc59c61',CAST('---
name: travel
description: Books trains. Use when planning a trip.
---

# travel
' AS BLOB)),
('cac053ee9521402c094aa067b7946e8e0b17db720eb2ddd59a4300418aaadbf1',CAST('{"name":"travel","description":"Books trains. Use when planning a trip.","metadata":{},"allowedTools":[],"manualOnly":false,"extra":{},"layer":"Company","path":"/version-1-home/company/travel/SKILL.md","directory":"/version-1-home/company/travel","body":"# travel\n","hash":"956298e7430ab6074bf6b20b743a5415f150a38d922d21be8e1242776cc59c61","files":[{"path":"SKILL.md","size":84,"executable":false,"hash":"956298e7430ab6074bf6b20b743a5415f150a38d922d21be8e1242776cc59c61"}]}' AS BLOB)),
('1b298fbe45f01493293595d0ea35bf3853dffedfdc53d4a27935a19a3d394844',CAST('Answer briefly.

Platform: Linux (x64). Shell: bash. Python 3.11.7, run as python3.

# Skills

Skills are instructions for particular tasks. Only their names and descriptions are listed here. When one fits the request, call skill__load_skill with its name before you do anything else, then follow it. A skill may send you on to its files or to other skills. If none fits, answer without one.

- memo: Writes memos. Use when asked for a memo.
- travel: Books trains. Use when planning a trip.' AS BLOB)),
('6341a5b97623244a0e54a54678293902116feec201d149e0cca8d8762d48ce84',CAST('[{"name":"memo","layer":"Team"},{"name":"travel","layer":"Company"}]' AS BLOB)),
('5d4c9e08cb839fa89a329f84f2dd9d2ceb9771f554df81542cc9d28256d2d3c9',CAST('The board met.
' AS BLOB)),
('bca727e1e6995a47ae8400fc1edbe2cf88415e0066411f17260d66e220f4c5a2',CAST('[{"path":"notes.txt","hash":"5d4c9e08cb839fa89a329f84f2dd9d2ceb9771f554df81542cc9d28256d2d3c9"}]' AS BLOB)),
('cde7b2e24b124f545b0517eecff5fa4777ad37c8c55ea6ffa20f5d16bf830aba',CAST('The board decides.
' AS BLOB));
CREATE TABLE test_content_uses (
    run TEXT NOT NULL REFERENCES test_runs ON DELETE CASCADE,
    hash TEXT NOT NULL,
    PRIMARY KEY (run, hash)
  ) STRICT;
INSERT INTO test_content_uses VALUES
('ae1e13dca940','74485a7432e529159bcf284db6958ae275c07683d5dc9c5adb5f11cf0a262e4b'),
('ae1e13dca940','af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534'),
('ae1e13dca940','e24b622e62e18cdf86c213eead67f871ecf976504599cdfaf8348a7e7cc6fc63'),
('ae1e13dca940','d0367d845d1a62013889daf92ad837bb5ce00a65d36a5bb4966a3d8101e9b368'),
('ae1e13dca940','956298e7430ab6074bf6b20b743a5415f150a38d922d21be8e1242776cc59c61'),
('ae1e13dca940','cac053ee9521402c094aa067b7946e8e0b17db720eb2ddd59a4300418aaadbf1'),
('ae1e13dca940','1b298fbe45f01493293595d0ea35bf3853dffedfdc53d4a27935a19a3d394844'),
('ae1e13dca940','6341a5b97623244a0e54a54678293902116feec201d149e0cca8d8762d48ce84'),
('07b8f22dc561','5d4c9e08cb839fa89a329f84f2dd9d2ceb9771f554df81542cc9d28256d2d3c9'),
('07b8f22dc561','bca727e1e6995a47ae8400fc1edbe2cf88415e0066411f17260d66e220f4c5a2'),
('07b8f22dc561','74485a7432e529159bcf284db6958ae275c07683d5dc9c5adb5f11cf0a262e4b'),
('07b8f22dc561','af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534'),
('07b8f22dc561','e24b622e62e18cdf86c213eead67f871ecf976504599cdfaf8348a7e7cc6fc63'),
('07b8f22dc561','d0367d845d1a62013889daf92ad837bb5ce00a65d36a5bb4966a3d8101e9b368'),
('07b8f22dc561','956298e7430ab6074bf6b20b743a5415f150a38d922d21be8e1242776cc59c61'),
('07b8f22dc561','cac053ee9521402c094aa067b7946e8e0b17db720eb2ddd59a4300418aaadbf1'),
('07b8f22dc561','1b298fbe45f01493293595d0ea35bf3853dffedfdc53d4a27935a19a3d394844'),
('07b8f22dc561','cde7b2e24b124f545b0517eecff5fa4777ad37c8c55ea6ffa20f5d16bf830aba'),
('07b8f22dc561','6341a5b97623244a0e54a54678293902116feec201d149e0cca8d8762d48ce84'),
('24f816a7d217','74485a7432e529159bcf284db6958ae275c07683d5dc9c5adb5f11cf0a262e4b'),
('24f816a7d217','af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534'),
('24f816a7d217','e24b622e62e18cdf86c213eead67f871ecf976504599cdfaf8348a7e7cc6fc63'),
('24f816a7d217','d0367d845d1a62013889daf92ad837bb5ce00a65d36a5bb4966a3d8101e9b368'),
('24f816a7d217','956298e7430ab6074bf6b20b743a5415f150a38d922d21be8e1242776cc59c61'),
('24f816a7d217','cac053ee9521402c094aa067b7946e8e0b17db720eb2ddd59a4300418aaadbf1'),
('24f816a7d217','1b298fbe45f01493293595d0ea35bf3853dffedfdc53d4a27935a19a3d394844'),
('24f816a7d217','6341a5b97623244a0e54a54678293902116feec201d149e0cca8d8762d48ce84'),
('2c97a543fa28','74485a7432e529159bcf284db6958ae275c07683d5dc9c5adb5f11cf0a262e4b'),
('2c97a543fa28','af5193cd6700c213de6a2b332f34234e750c006b7d103ccee42446be8574c534'),
('2c97a543fa28','e24b622e62e18cdf86c213eead67f871ecf976504599cdfaf8348a7e7cc6fc63'),
('2c97a543fa28','d0367d845d1a62013889daf92ad837bb5ce00a65d36a5bb4966a3d8101e9b368'),
('2c97a543fa28','956298e7430ab6074bf6b20b743a5415f150a38d922d21be8e1242776cc59c61'),
('2c97a543fa28','cac053ee9521402c094aa067b7946e8e0b17db720eb2ddd59a4300418aaadbf1'),
('2c97a543fa28','1b298fbe45f01493293595d0ea35bf3853dffedfdc53d4a27935a19a3d394844'),
('2c97a543fa28','6341a5b97623244a0e54a54678293902116feec201d149e0cca8d8762d48ce84');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES
('chat_turns',8);
COMMIT;
