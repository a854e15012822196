package dev.precedent.cli.html;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.CoreHtmlNodeRenderer;
import org.commonmark.renderer.html.HtmlNodeRendererContext;
import org.commonmark.renderer.html.HtmlRenderer;

/** Renders an agent's Markdown. Raw HTML stays text, an image becomes a link, and only web addresses are links. */
final class MarkdownHtml {
    /** The renderer recurses, so deeper nesting stays text. */
    private static final int MAX_NESTING = 40;

    /** The page's own headings take the levels above. */
    private static final int HEADING_SHIFT = 2;

    private static final int DEEPEST_HEADING = 6;

    private static final Pattern WEB_ADDRESS = Pattern.compile("(?i)https?://\\S+");
    private static final Pattern WORD = Pattern.compile("\\p{L}+");
    private static final List<Extension> EXTENSIONS = List.of(TablesExtension.create());

    private static final Parser PARSER = Parser.builder()
            .extensions(EXTENSIONS)
            .enabledBlockTypes(Set.of(
                    BlockQuote.class,
                    FencedCodeBlock.class,
                    Heading.class,
                    IndentedCodeBlock.class,
                    ListBlock.class,
                    ThematicBreak.class))
            .customInlineContentParserFactory(new BackslashInWord())
            .maxOpenBlockParsers(MAX_NESTING)
            .maxInlineNesting(MAX_NESTING)
            .build();

    private static final HtmlRenderer RENDERER = HtmlRenderer.builder()
            .extensions(EXTENSIONS)
            .escapeHtml(true)
            .softbreak("<br>")
            .nodeRendererFactory(SafeRenderer::new)
            .build();

    private MarkdownHtml() {}

    /** Adds the text as it was written if the rendering lacks a word of it, as of a table's row with too many cells. */
    static String of(String markdown) {
        try {
            String html = RENDERER.render(PARSER.parse(markdown));
            Map<String, Long> shown = words(html);
            boolean whole = words(markdown).entrySet().stream()
                    .allMatch(word -> shown.getOrDefault(word.getKey(), 0L) >= word.getValue());
            return whole
                    ? html
                    : html + "<details><summary>As recorded</summary><pre>" + Html.escape(markdown)
                            + "</pre></details>";
        } catch (IllegalArgumentException tooManyCells) {
            return "<pre>" + Html.escape(markdown) + "</pre>";
        }
    }

    private static Map<String, Long> words(String text) {
        return WORD.matcher(text).results().collect(groupingBy(MatchResult::group, counting()));
    }

    private static final class SafeRenderer extends CoreHtmlNodeRenderer {
        SafeRenderer(HtmlNodeRendererContext context) {
            super(context);
        }

        @Override
        public Set<Class<? extends Node>> getNodeTypes() {
            return Set.of(Emphasis.class, Heading.class, Image.class, Link.class, StrongEmphasis.class);
        }

        @Override
        public void visit(Emphasis emphasis) {
            emphasise(emphasis, emphasis.getOpeningDelimiter(), "em");
        }

        @Override
        public void visit(StrongEmphasis emphasis) {
            emphasise(emphasis, emphasis.getOpeningDelimiter(), "strong");
        }

        /** Underscores stay, since they are mostly part of a name such as {@code __init__.py}. */
        private void emphasise(Node node, String delimiter, String tag) {
            boolean kept = delimiter.startsWith("_");
            context.getWriter().raw(kept ? delimiter : "<" + tag + ">");
            visitChildren(node);
            context.getWriter().raw(kept ? delimiter : "</" + tag + ">");
        }

        @Override
        public void visit(Heading heading) {
            heading.setLevel(Math.min(DEEPEST_HEADING, heading.getLevel() + HEADING_SHIFT));
            super.visit(heading);
        }

        @Override
        public void visit(Link link) {
            link(link, link.getDestination(), "");
        }

        @Override
        public void visit(Image image) {
            link(image, image.getDestination(), "image: ");
        }

        /** The title shows where a link leads, whatever its text says. */
        private void link(Node node, String destination, String prefix) {
            boolean web = WEB_ADDRESS.matcher(destination).matches();
            Map<String, String> attributes = new TreeMap<>(
                    web
                            ? Map.of("href", destination, "rel", "noreferrer", "target", "_blank", "title", destination)
                            : Map.of());
            context.getWriter().tag(web ? "a" : "span", attributes);
            context.getWriter().text(prefix);
            visitChildren(node);
            context.getWriter().tag(web ? "/a" : "/span");
            if (!web && !destination.isEmpty()) {
                context.getWriter().raw(" <small>(" + Html.escape(destination) + ")</small>");
            }
        }
    }
}
