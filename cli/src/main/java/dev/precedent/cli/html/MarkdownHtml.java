package dev.precedent.cli.html;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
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

    static String of(String markdown) {
        try {
            return RENDERER.render(PARSER.parse(markdown));
        } catch (IllegalArgumentException tooManyCells) {
            return "<pre>" + Html.escape(markdown) + "</pre>";
        }
    }

    private static final class SafeRenderer extends CoreHtmlNodeRenderer {
        SafeRenderer(HtmlNodeRendererContext context) {
            super(context);
        }

        @Override
        public Set<Class<? extends Node>> getNodeTypes() {
            return Set.of(Heading.class, Image.class, Link.class);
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
