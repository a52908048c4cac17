--------------------------------- MODULE SVG ---------------------------------
\* Pictures, as records of a name, attributes, children and text.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC

LOCAL NeedsJava == Assert(FALSE, "SVG needs CommunityModules-deps.jar beside tla2tools.jar.")

SVGElem(_name, _attrs, _children, _innerText) ==
    [name |-> _name, attrs |-> _attrs, children |-> _children, innerText |-> _innerText]

LOCAL AsStrings(r) == [k \in DOMAIN r |-> ToString(r[k])]

Line(x1, y1, x2, y2, attrs) == SVGElem("line", AsStrings([x1 |-> x1, y1 |-> y1, x2 |-> x2, y2 |-> y2]) @@ attrs, <<>>, "")
Circle(cx, cy, r, attrs) == SVGElem("circle", AsStrings([cx |-> cx, cy |-> cy, r |-> r]) @@ attrs, <<>>, "")
Rect(x, y, w, h, attrs) == SVGElem("rect", AsStrings([x |-> x, y |-> y, width |-> w, height |-> h]) @@ attrs, <<>>, "")
Text(x, y, text, attrs) == SVGElem("text", AsStrings([x |-> x, y |-> y]) @@ attrs, <<>>, text)
Image(x, y, width, height, href, attrs) ==
    SVGElem("image", "xlink:href" :> href @@ Rect(x, y, width, height, attrs).attrs, <<>>, "")
Group(children, attrs) == SVGElem("g", attrs, children, "")
Svg(children, attrs) == SVGElem("svg", attrs, children, "")
SVGDoc(children, vbX, vbY, vbW, vbH, attrs) ==
    LET s == AsStrings(<<vbX, vbY, vbW, vbH>>)
    IN  Svg(<<children>>, "xmlns:xlink" :> "http://www.w3.org/1999/xlink" @@ "xmlns" :> "http://www.w3.org/2000/svg"
                          @@ "viewBox" :> s[1] \o " " \o s[2] \o " " \o s[3] \o " " \o s[4] @@ attrs)

SVGElemToString(elem) == NeedsJava

\* The place of node n of m on a circle.
NodeOfRingNetwork(cx, cy, r, n, m) == NeedsJava
NodesOfDirectedMultiGraph(nodes, edges, options) == NeedsJava
PointOnLine(from, to, segment) == [k \in {"x", "y"} |-> from[k] + (to[k] - from[k]) \div segment]

LOCAL IO == INSTANCE IOUtils
SVGSerialize(svg, frameNamePrefix, frameNumber) ==
    IO!Serialize(SVGElemToString(svg), frameNamePrefix \o IO!zeroPadN(frameNumber, 3) \o ".svg",
                 [format |-> "TXT", charset |-> "UTF-8", openOptions |-> <<"WRITE", "CREATE", "TRUNCATE_EXISTING">>])
==============================================================================
