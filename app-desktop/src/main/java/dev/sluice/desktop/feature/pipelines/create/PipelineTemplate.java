package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;

/** A working pipeline to start from. Each stores its records in the built-in MongoDB, so it needs no set-up. */
enum PipelineTemplate {
    STORE("Store every record", "Takes any file or event as it is."),
    CHECK("Check, then store", "Has a schema to adapt. Records that break it become failures."),
    ROUTE("Store, and flag some", "Has a branch and a step to adapt. Large amounts also go to a second collection.");

    private final String title;
    private final String description;

    PipelineTemplate(String title, String description) {
        this.title = title;
        this.description = description;
    }

    String title() {
        return title;
    }

    String description() {
        return description;
    }

    ObjectNode definition(String code, String name) {
        ObjectNode definition = Json.object().put("pipelineCode", code).put("pipelineName", name);
        definition.put("active", true).setAll(body());
        definition
                .withObjectProperty("targets")
                .properties()
                .forEach(target -> ((ObjectNode) target.getValue())
                        .put("collection", target.getKey().equals("records") ? code : code + "_" + target.getKey()));
        return definition;
    }

    private ObjectNode body() {
        String file = "template-" + name().toLowerCase(Locale.ROOT) + ".json";
        try (InputStream in = Objects.requireNonNull(PipelineTemplate.class.getResourceAsStream(file), file)) {
            return Json.read(in.readAllBytes(), ObjectNode.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
