package dev.sluice.runtime.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Template;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.spec.Spec;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fuzzes templates. A template is either refused, or keeps its text and fills each placeholder once, escaped. */
public final class TemplatesFuzz {
    private static final Pattern PLACEHOLDER = Pattern.compile("(?s)\\{\\{.*?}}");
    private static final Metadata METADATA = Metadata.ofEvent(new PipelineIds("o", "p", "l"), "m", Instant.EPOCH);

    /** A value that looks like a placeholder, and must not be expanded as one. */
    private static final String ESCAPED = "{{$.a}}";

    private TemplatesFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        Template template;
        try {
            template = Spec.read(TextNode.valueOf(text), "The template", Template::parse);
        } catch (InvalidSpecException refused) {
            assertThat(text.isBlank() || text.contains("{{"))
                    .as("it has something to refuse")
                    .isTrue();
            return;
        }
        assertThat(template.literals()).noneMatch(literal -> literal.contains("{{"));
        assertThat(template.render(Json.object().put("a", "value"), METADATA, _ -> ESCAPED))
                .isEqualTo(PLACEHOLDER.matcher(text).replaceAll(Matcher.quoteReplacement(ESCAPED)));
    }
}
