package dev.sluice.domain.model.name;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** A pipeline as people write it: {@code acme/markets/stock_price}. */
public record PipelineRef(ProjectRef project, String code) {
    public PipelineRef {
        if (!Codes.isPipelineCode(code)) {
            throw new IllegalArgumentException(
                    "\"" + code + "\" is not a valid pipeline code. Use " + Codes.PIPELINE_RULE + ".");
        }
    }

    /** Throws {@link IllegalArgumentException}, with a message for people, if the text names no pipeline. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static PipelineRef parse(String text) {
        String[] parts = text.split("/", -1);
        if (parts.length != 3) {
            throw new IllegalArgumentException("\"" + text + "\" does not name a pipeline. "
                    + "Write organisation/project/pipeline, such as acme/markets/stock_price.");
        }
        return new PipelineRef(new ProjectRef(parts[0], parts[1]), parts[2]);
    }

    @JsonValue
    @Override
    public String toString() {
        return project + "/" + code;
    }
}
