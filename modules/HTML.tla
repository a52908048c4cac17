-------------------------------- MODULE HTML ---------------------------------
\* Pages, as strings. Nothing is escaped.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
LOCAL INSTANCE Sequences
LOCAL INSTANCE SequencesExt

\* Empty strings at the start take no separator.
LOCAL Joined(strings, separator) == FoldLeft(LAMBDA s, t : IF s = "" THEN t ELSE s \o separator \o t, "", strings)
LOCAL Lines(strings) == Joined(strings, "\n")
LOCAL Around(open, strings, close) == open \o "\n" \o Lines(strings) \o "\n" \o close
LOCAL Quoted(name, value) == " " \o name \o "=\"" \o value \o "\""

\* Each pair of args is a placeholder and its text.
HTMLFill(string, args) == FoldLeft(LAMBDA s, p : ReplaceFirstSubSeq(p[2], p[1], s), string, args)

HTMLAttribute(name, value) == name \o ": " \o value \o ";"
HTMLClass(classname, attribute_list) == Around(classname \o " {", attribute_list, "}")
HTMLSize(width, height) == HTMLAttribute("width", width) \o " " \o HTMLAttribute("height", height)
HTMLFlexCenterAttributes == "display: flex;\nalign-items: center;\njustify-content: center;"
HTMLDefaultStyle ==
    Lines(<<HTMLClass(".default_grid", <<"display: grid;">>), HTMLClass(".default_box", <<"border: 1px solid black;">>),
            HTMLClass(".default_circle", <<"border-radius: 50%;">>)>>)
HTMLStyleSheet(class_list) == Around("<style type=\"text/css\">\n" \o HTMLDefaultStyle, class_list, "</style>")

HTMLScriptFile(name) == "<script" \o Quoted("src", name) \o "></script>"
HTMLScript(children) == Around("<script>", children, "</script>")
HTMLLink(name, type) == "<link" \o Quoted("href", name) \o Quoted("rel", type) \o "/>"
HTMLHeader(title, list_of_links, class_list) ==
    Around("<head>\n<meta charset=\"UTF-8\">\n<title>" \o title \o "</title>", list_of_links,
           HTMLStyleSheet(class_list) \o "\n</head>")
HTMLBody(body) == Around("<body>", <<body>>, "</body>")
HTMLDocument(header, body, list_of_scripts) ==
    Around(Lines(<<"<!DOCTYPE html>\n<html>", header, body>>), list_of_scripts, "</html>")

LOCAL Div(id, attributes, children) == Around("<div" \o Quoted("id", id) \o attributes \o ">", children, "</div>")
HTMLFrame(id, children) == Div(id, "", children)
HTMLGridContainer(id, class_list, children) ==
    Div(id, Quoted("class", "default_grid " \o Joined(class_list, " ")), children)
HTMLBox(id, class_list, size, children) ==
    Div(id, Quoted("class", "default_box " \o Joined(class_list, " ")) \o Quoted("style", size), children)
HTMLCircle(id, class_list, size, children) == HTMLBox(id, Cons("default_circle", class_list), size, children)
HTMLText(id, text) == Around("<span" \o Quoted("id", id) \o ">", <<text>>, "</span>")
HTMLSVG(id, viewBox, size, svgString) ==
    Around("<svg" \o Quoted("id", id) \o Quoted("viewBox", viewBox) \o Quoted("style", size) \o ">", <<svgString>>, "</svg>")
HTMLNewLine == "<br>"

HTMLJSLineElems(fromID, destID) ==
    "document.getElementById(\"" \o fromID \o "\"), document.getElementById(\"" \o destID \o "\")"
LOCAL LeaderLine(fromID, destID, color, options) ==
    "new LeaderLine(" \o HTMLJSLineElems(fromID, destID) \o ", {color: '" \o color \o "', size: " \o options \o "})"
HTMLJSLine(fromID, destID, color, size) == LeaderLine(fromID, destID, color, size)
HTMLJSLineDash(fromID, destID, color, size) == LeaderLine(fromID, destID, color, size \o ", dash: true")
HTMLJSKeyListener(events) ==
    Around("window.onkeyup = function(event) {\nlet key = event.key.toUpperCase();", events, "}")
HTMLJSNavigationKey(key, file) ==
    Around("if(key == '" \o key \o "'){", <<"window.location.replace(\"" \o file \o "\");">>, "}")
==============================================================================
