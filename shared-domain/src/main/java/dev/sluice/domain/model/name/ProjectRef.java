package dev.sluice.domain.model.name;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** A project as people write it: {@code acme/markets}. */
public record ProjectRef(String organisation, String project) {
    public ProjectRef {
        requireCode("organisation", organisation);
        requireCode("project", project);
    }

    /** Throws {@link IllegalArgumentException}, with a message for people, if the text names no project. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static ProjectRef parse(String text) {
        String[] parts = text.split("/", -1);
        if (parts.length != 2) {
            throw new IllegalArgumentException(
                    "\"" + text + "\" does not name a project. Write organisation/project, such as acme/markets.");
        }
        return new ProjectRef(parts[0], parts[1]);
    }

    public PipelineRef pipeline(String code) {
        return new PipelineRef(this, code);
    }

    @JsonValue
    @Override
    public String toString() {
        return organisation + "/" + project;
    }

    private static void requireCode(String level, String code) {
        if (!Codes.isTenantCode(code)) {
            throw new IllegalArgumentException(
                    "\"" + code + "\" is not a valid " + level + " code. Use " + Codes.TENANT_RULE + ".");
        }
    }
}
