------------------------------- MODULE IOUtils -------------------------------
\* Files, the environment and commands.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC

LOCAL NeedsJava == Assert(FALSE, "IOUtils needs CommunityModules-deps.jar beside tla2tools.jar.")

\* In TLC's binary format.
IOSerialize(val, absoluteFilename, compress) == NeedsJava
IODeserialize(absoluteFilename, compressed) == NeedsJava

\* These six give a record of exitValue, stdout and stderr.
Serialize(value, dest, options) == NeedsJava
Deserialize(src, options) == NeedsJava
IOExec(command) == NeedsJava
IOEnvExec(env, command) == NeedsJava
IOExecTemplate(commandTemplate, parameters) == NeedsJava
IOEnvExecTemplate(env, commandTemplate, parameters) == NeedsJava

IOEnv == NeedsJava

atoi(str) ==
    LET RECURSIVE iter(_)
        iter(s) == (CHOOSE i \in 0..9 : ToString(i) = SubSeq(s, Len(s), Len(s)))
                   + (IF Len(s) = 1 THEN 0 ELSE 10 * iter(SubSeq(s, 1, Len(s) - 1)))
    IN  CASE SubSeq(str, 1, 1) = "-" -> -iter(Tail(str)) [] SubSeq(str, 1, 1) = "+" -> iter(Tail(str)) [] OTHER -> iter(str)

zeroPadN(n, width) ==
    LET RECURSIVE iter(_)
        iter(s) == IF Len(s) >= width THEN s ELSE iter("0" \o s)
    IN  iter(ToString(n))
==============================================================================
