-------------------------------- MODULE Tls13 --------------------------------
(***************************************************************************)
(* TLS 1.3 with certificates on both sides, after the article "Verifpal    *)
(* Takes on TLS 1.3". Braces are records, sealed under the key after them. *)
(*                                                                         *)
(*   1. Client -> Server   gce                                             *)
(*   2. Server -> Client   gse, {certificate, sCV, sFin} sHs               *)
(*   3. Client -> Server   {certificate, cCV, cFin} cHs, {appMsg1} cAp     *)
(*   4. Server -> Client   {n1} {n2} {appMsg2} {key update} sAp,           *)
(*                         {appMsg3} sAp1                                  *)
(*                                                                         *)
(* Then phase 1 leaks both signing keys, and phase 2 the server's sAp1 and *)
(* psk1. There is no negotiation, retry, resumption, 0-RTT or alert.       *)
(***************************************************************************)
EXTENDS Attacker

CONSTANTS
  ToServer,  \* the client's runs with the server
  ToMallory, \* the client's runs with Mallory
  Servers,   \* the server's runs, which accept only the client
  Bug        \* "none", or a mistake to make

ASSUME Bug \in {"none", "sCV omits the transcript", "cCV omits the transcript", "no name check"}

Clients == ToServer \cup ToMallory

-----------------------------------------------------------------------------
(* CERTIFICATES. The CA's key never leaks, so only these three verify.     *)

Parties == {"Client", "Server", Mallory}

ClientId == Private("clientId")
NameOf(party) == IF party = "Client" THEN ClientId ELSE Public(party)

CaSignature(party) == Sign(SecretKey("CA"), Tuple(<<NameOf(party), PublicKey(party)>>))
Certificate(party) == Tuple(<<NameOf(party), PublicKey(party), CaSignature(party)>>)

-----------------------------------------------------------------------------
(* THE KEY SCHEDULE. All that a run computes follows from the two shares   *)
(* and the two certificates that it has seen. A share is named by its      *)
(* secret, which the receiver uses only in Pk and, with its own, in Dh.    *)

ClientSecrets == Nonces("ce", Clients)
ServerSecrets == Nonces("se", Servers)
Handshakes == [ce : ClientSecrets, se : ServerSecrets, server : Parties, client : Parties]

Derive(secret, label, context) == Kdf(secret, Public(label), context)

Seal(key, number, content) ==
  Aead(key, Hash(<<Derive(key, "iv", Nil), Number(number)>>), content, Public("header"))

Schedule == [h \in Handshakes |->
  LET early == Kdf(Nil, Nil, Nil)
      hs    == Kdf(Derive(early, "derived", Nil), Dh(Pk(h.ce), h.se), Nil)
      t1    == Hash(<<Pk(h.ce), Pk(h.se)>>)
      cHs   == Derive(hs, "c hs", t1)
      sHs   == Derive(hs, "s hs", t1)
      t2    == Hash(<<t1, Certificate(h.server)>>)
      sCV   == Sign(SecretKey(h.server),
                    Tuple(<<Public("server cv"), IF Bug = "sCV omits the transcript" THEN Nil ELSE t2>>))
      t3    == Hash(<<t2, sCV>>)
      sFin  == Mac(Derive(sHs, "finished", Nil), t3)
      t4    == Hash(<<t3, sFin>>)
      main  == Kdf(Derive(hs, "derived", Nil), Nil, Nil)
      sAp   == Derive(main, "s ap", t4)
      t5    == Hash(<<t4, Certificate(h.client)>>)
      cCV   == Sign(SecretKey(h.client),
                    Tuple(<<Public("client cv"), IF Bug = "cCV omits the transcript" THEN Nil ELSE t5>>))
      t6    == Hash(<<t5, cCV>>)
      cFin  == Mac(Derive(cHs, "finished", Nil), t6)
  IN  [cHs          |-> cHs,
       sHs          |-> sHs,
       serverFlight |-> Seal(sHs, 0, Tuple(<<Certificate(h.server), sCV, sFin>>)),
       clientFlight |-> Seal(cHs, 0, Tuple(<<Certificate(h.client), cCV, cFin>>)),
       cAp          |-> Derive(main, "c ap", t4),
       sAp          |-> sAp,
       sAp1         |-> Derive(sAp, "traffic update", Nil),
       exporter     |-> Derive(main, "exp", t4),
       res          |-> Derive(main, "res", Hash(<<t6, cFin>>))]]

\* States hold these short forms. The cfg has Expand <- Spelled.
Value(h, name)                  == Short(<<name, h>>)
Record(h, key, number, content) == Short(<<key, h, number, content>>)

Spelled(d) == IF Len(d) = 2 THEN Schedule[d[2]][d[1]] ELSE Seal(Schedule[d[2]][d[1]], d[3], d[4])

Seen(run) == memory[run].seen
Psk(s, nonce) == Derive(Value(Seen(s), "res"), "resumption", Fresh(nonce, s))

-----------------------------------------------------------------------------
(* THE FLIGHTS. A run accepts a flight only if it is the one that the run  *)
(* computes itself, which checks the seal, the signatures and the MAC.     *)

Flight3(h, appMsg1) ==
  [clientFlight |-> Value(h, "clientFlight"),
   appData1     |-> Record(h, "cAp", 0, appMsg1)]

Flight4(h, n1, n2, appMsg2, appMsg3) ==
  [ticket1   |-> Record(h, "sAp", 0, n1),
   ticket2   |-> Record(h, "sAp", 1, n2),
   appData2  |-> Record(h, "sAp", 2, appMsg2),
   keyUpdate |-> Record(h, "sAp", 3, Public("key update")),
   appData3  |-> Record(h, "sAp1", 0, appMsg3)]

Init ==
  Start(Scenario(ToServer, "Server") @@ Scenario(ToMallory, Mallory) @@ Scenario(Servers, "Client"),
        {CaSignature(party) : party \in Parties})

ClientHello(c) ==
  /\ phase = 0 /\ At(c, "start")
  /\ ReceiveNothing
  /\ Send(c, [gce |-> Pk(Fresh("ce", c))])
  /\ Goto(c, "hello", <<>>)

ServerHello(s, ce) ==
  LET h == [ce |-> ce, se |-> Fresh("se", s), server |-> "Server", client |-> Peer(s)] IN
  /\ phase = 0 /\ At(s, "start")
  /\ Receive(s, [gce |-> Pk(ce)])
  /\ Send(s, [gse |-> Pk(h.se), serverFlight |-> Value(h, "serverFlight")])
  /\ Goto(s, "hello", [seen |-> h])

ClientFinish(c, se, server) ==
  LET h == [ce |-> Fresh("ce", c), se |-> se, server |-> server, client |-> "Client"] IN
  /\ phase = 0 /\ At(c, "hello")
  /\ (Bug # "no name check" => server = Peer(c))
  /\ Receive(c, [gse |-> Pk(se), serverFlight |-> Value(h, "serverFlight")])
  /\ Send(c, Flight3(h, Fresh("appMsg1", c)))
  /\ Goto(c, "finished", [seen |-> h])

ServerFinish(s, client, appMsg1) ==
  LET h == [Seen(s) EXCEPT !.client = client] IN
  /\ phase = 0 /\ At(s, "hello")
  /\ client = Peer(s)
  /\ Receive(s, Flight3(h, appMsg1))
  /\ Send(s, Flight4(h, Fresh("n1", s), Fresh("n2", s), Fresh("appMsg2", s), Fresh("appMsg3", s)))
  /\ Goto(s, "done", [seen |-> h])

\* The contents with which the attacker can deliver one record. This spares trying all their combinations.
Deliverable(c, key, number, label) ==
  {content \in Nonces(label, Servers) : AttackerHas(Record(Seen(c), key, number, content))}

ClientRead(c) ==
  /\ phase = 0 /\ At(c, "finished")
  /\ \E n1 \in Deliverable(c, "sAp", 0, "n1"), n2 \in Deliverable(c, "sAp", 1, "n2"),
        appMsg2 \in Deliverable(c, "sAp", 2, "appMsg2"), appMsg3 \in Deliverable(c, "sAp1", 0, "appMsg3") :
       Receive(c, Flight4(Seen(c), n1, n2, appMsg2, appMsg3))
  /\ SendNothing
  /\ Goto(c, "done", <<>>)

ServerDone(s) == HasSent(s, "appData2")

LeakSigningKeys ==
  /\ phase = 0
  /\ NextPhase({SecretKey("Server"), SecretKey("Client")})

LeakSessionKeys ==
  /\ phase = 1
  /\ NextPhase(UNION {{Value(Seen(s), "sAp1"), Psk(s, "n1")} : s \in {r \in Servers : ServerDone(r)}})

Next ==
  \/ \E c \in Clients : ClientHello(c)
  \/ \E s \in Servers, ce \in ClientSecrets : ServerHello(s, ce)
  \/ \E c \in Clients, se \in ServerSecrets, server \in Parties : ClientFinish(c, se, server)
  \/ \E s \in Servers, client \in Parties, appMsg1 \in Nonces("appMsg1", Clients) : ServerFinish(s, client, appMsg1)
  \/ \E c \in Clients : ClientRead(c)
  \/ LeakSigningKeys
  \/ LeakSessionKeys

Spec == Init /\ [][Next]_attackerVars

-----------------------------------------------------------------------------
(* THE QUERIES. The first 13 are those that the article names. 1, 4 and 12 *)
(* fail, as it expects: none is a flaw in TLS.                             *)

KeySecret(s, name) == Confidential(Value(Seen(s), name))

\* An honest client that has sent its flight has the same value as the server.
Agreed(s, name) ==
  Equivalent(Value(Seen(s), name), {Value(Seen(c), name) : c \in {r \in Honest(Clients) : HasSent(r, "clientFlight")}})

\* The server derives sHs before it knows its peer, who may be the attacker.
Q01_sHsSecret == \A s \in Servers : HasSent(s, "serverFlight") => KeySecret(s, "sHs")

Q02_sHsSecretWhenDone == \A s \in Servers : ServerDone(s) => KeySecret(s, "sHs")
Q03_sApAgreed         == \A s \in Servers : ServerDone(s) => Agreed(s, "sAp")

\* The client tells Mallory the name that all its runs share.
Q04_ClientIdSecret == Confidential(ClientId)

Q05_ServerFlightAuthentic ==
  \A c \in Honest(Clients) : HasReceived(c, "serverFlight") => Authentic(c, "serverFlight", Servers, Clients)
Q06_ClientFlightAuthentic ==
  \A s \in Servers : HasReceived(s, "clientFlight") => Authentic(s, "clientFlight", Clients, Servers)
Q07_AppData1Authentic ==
  \A s \in Servers : HasReceived(s, "appData1") => Authentic(s, "appData1", Clients, Servers)
Q08_AppData2Authentic ==
  \A c \in Honest(Clients) : HasReceived(c, "appData2") => Authentic(c, "appData2", Servers, Clients)
Q09_AppData3Authentic ==
  \A c \in Honest(Clients) : HasReceived(c, "appData3") => Authentic(c, "appData3", Servers, Clients)

Q10_AppMsg1Secret == \A c \in Honest(Clients) : Confidential(Fresh("appMsg1", c))
Q11_AppMsg2Secret == \A s \in Servers : Confidential(Fresh("appMsg2", s))

\* Phase 2 leaks its key.
Q12_AppMsg3Secret == \A s \in Servers : Confidential(Fresh("appMsg3", s))

Q13_Psk2Secret == \A s \in Servers : ServerDone(s) => Confidential(Psk(s, "n2"))

\* The article has six more that pass, and does not name them. These stand in for them.
Q14_cHsSecret      == \A s \in Servers : ServerDone(s) => KeySecret(s, "cHs")
Q15_cApSecret      == \A s \in Servers : ServerDone(s) => KeySecret(s, "cAp")
Q16_sApSecret      == \A s \in Servers : ServerDone(s) => KeySecret(s, "sAp")
Q17_ExporterSecret == \A s \in Servers : ServerDone(s) => KeySecret(s, "exporter")
Q18_cApAgreed      == \A s \in Servers : ServerDone(s) => Agreed(s, "cAp")
Q19_ResAgreed      == \A s \in Servers : ServerDone(s) => Agreed(s, "res")

\* For --reach.
HonestRunsFinish == \E c \in Honest(Clients), s \in Servers : At(c, "done") /\ At(s, "done")

\* What a trace shows.
Shown == [memory |-> memory, phase |-> phase]
=============================================================================
