package io.promptrank.extract.text;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Block;
import org.commonmark.node.Code;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Reads CommonMark with GitHub's tables, less front matter, code blocks, images and targets. */
final class Markdown {
  // Every character at which the parser may start a node.
  private static final String SIGNS = "\n\r*_`[]!<>|-+\\&";
  // The parser's extension for this takes all that follows an opening rule, closed or not.
  private static final Pattern FRONT_MATTER =
      Pattern.compile(
          "\\A(---|\\+\\+\\+)\\h*+\\R\\s*+[\\w-]++\\h*+[:=].{0,20000}?^\\1\\h*+$",
          Pattern.DOTALL | Pattern.MULTILINE);
  private static final Pattern TASK_BOX = Pattern.compile("\\[[ xX]] ");
  private static final Pattern TAG = Pattern.compile("<(/?)([a-zA-Z][\\w-]*+)");
  // In nodes. It bounds the search for the end of a tag that has none.
  private static final int LONGEST_ELEMENT = 100;
  private static final Parser PARSER =
      Parser.builder()
          .extensions(List.of(TablesExtension.create()))
          .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
          .maxOpenBlockParsers(MarkupLimits.PARSER_DEPTH)
          .maxInlineNesting(MarkupLimits.PARSER_DEPTH)
          .build();

  private final String source;
  private final int offset;
  private final Escapes text;
  private final ProseBuilder prose;

  private Markdown(String source, int offset, ProseBuilder prose) {
    this.source = source;
    this.offset = offset;
    this.text = Escapes.ofMarkdown(source, prose);
    this.prose = prose;
  }

  static void read(String source, ProseBuilder prose) {
    int to =
        MarkupLimits.withinLayout(
            source, MarkupLimits.parsedLength(source, SIGNS, prose.maxWords()));
    Matcher frontMatter =
        FRONT_MATTER.matcher(source).region(source.startsWith("\uFEFF") ? 1 : 0, to);
    int from = frontMatter.lookingAt() ? frontMatter.end() : frontMatter.regionStart();
    // An escaped bar shifts the positions in the rest of its table cell; another escape does not.
    Node document = PARSER.parse(source.substring(from, to).replace("\\|", "\\!"));
    checkDepth(document, 0);
    new Markdown(source, from, prose).readChildren(document);
    if (to < source.length()) {
      prose.truncate();
    }
  }

  private static void checkDepth(Node parent, int depth) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      MarkupLimits.checkDepth(depth, "Markdown");
      checkDepth(node, node instanceof Paragraph ? depth : depth + 1);
    }
  }

  private void readChildren(Node parent) {
    Node node = parent.getFirstChild();
    while (node != null && !prose.isFull()) {
      Node last = node instanceof HtmlInline tag ? readTag(tag) : readNode(node);
      node = last.getNext();
    }
  }

  private Node readNode(Node node) {
    List<SourceSpan> spans = node.getSourceSpans();
    if (node instanceof Text) {
      spans.forEach(span -> text.copy(afterTaskBox(span), end(span)));
    } else if (node instanceof Code) {
      // With its backticks, which set it off from the words around it as quotation marks would.
      for (int line = 0; line < spans.size(); line++) {
        if (line > 0) {
          prose.endBlock();
        }
        prose.copy(source, start(spans.get(line)), end(spans.get(line)));
      }
    } else if (node instanceof SoftLineBreak || node instanceof HardLineBreak) {
      prose.endLine();
    } else if (node instanceof HtmlBlock) {
      prose.endBlock();
      Html.read(source, start(spans.get(0)), end(spans.get(spans.size() - 1)), prose);
    } else if (node instanceof Image) {
      prose.endBlock();
    } else {
      if (node instanceof Block || node instanceof TableCell) {
        prose.endBlock();
      }
      readChildren(node);
    }
    return node;
  }

  /** Gives the last node that the tag takes with it. */
  private Node readTag(HtmlInline html) {
    Matcher tag = TAG.matcher(html.getLiteral());
    if (!tag.lookingAt()) {
      return html;
    }
    String name = tag.group(2).toLowerCase(Locale.ROOT);
    Html.part(name, prose);
    Node end = tag.group(1).isEmpty() ? endTag(html, name) : null;
    Element element =
        end == null ? null : Jsoup.parseBodyFragment(html.getLiteral()).body().firstElementChild();
    if (end == null || element == null || !HtmlTags.isPassedOver(element)) {
      return html;
    }
    prose.endBlock();
    return end;
  }

  private static @Nullable Node endTag(HtmlInline start, String name) {
    Node node = start.getNext();
    for (int seen = 0; node != null && seen < LONGEST_ELEMENT; seen++, node = node.getNext()) {
      if (node instanceof HtmlInline tag && tag.getLiteral().equalsIgnoreCase("</" + name + ">")) {
        return node;
      }
    }
    return null;
  }

  private int afterTaskBox(SourceSpan span) {
    Matcher box = TASK_BOX.matcher(source).region(start(span), end(span));
    return box.lookingAt() ? box.end() - 1 : start(span);
  }

  private int start(SourceSpan span) {
    return offset + span.getInputIndex();
  }

  private int end(SourceSpan span) {
    return start(span) + span.getLength();
  }
}
