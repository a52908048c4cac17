--------------------------------- MODULE CSV ---------------------------------
\* Files of separated values. Writing appends a line.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
LOCAL INSTANCE TLC

LOCAL NeedsJava == Assert(FALSE, "CSV needs CommunityModules-deps.jar beside tla2tools.jar.")

CSVWrite(template, val, file) == NeedsJava
CSVWriteRecord(record, delim, headers, file) == NeedsJava
CSVRead(columns, delimiter, file) == NeedsJava
CSVRecords(file) == NeedsJava
==============================================================================
