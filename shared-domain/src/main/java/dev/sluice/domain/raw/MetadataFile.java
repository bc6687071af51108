package dev.sluice.domain.raw;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The content of a {@code *.metadata.json} object. Unknown fields are ignored. */
public sealed interface MetadataFile {
    int MAX_BYTES = 1 << 20;

    /** Values are limited because they appear on receipts, and the token in every row's metadata. */
    int MAX_VALUE_LENGTH = 1024;

    /** The pipeline as the file writes it, if it does. */
    @Nullable
    String pipeline();

    @Nullable
    String publisherToken();

    /** Names one data file in the metadata file's own folder. */
    record Single(String pipeline, @Nullable String publisherToken, String dataFileName) implements MetadataFile {
        public String json() {
            return Json.pretty(this);
        }
    }

    /** {@code directory} is a key that ends in a slash. */
    record Bulk(String pipeline, @Nullable String publisherToken, String bucket, String directory)
            implements MetadataFile {
        public String json() {
            ObjectNode json = Json.object()
                    .put("dataFilePath", "s3://" + bucket + "/" + directory)
                    .put("pipeline", pipeline)
                    .put("bulkUpload", true);
            return Json.pretty(publisherToken == null ? json : json.put("publisherToken", publisherToken));
        }
    }

    record Unusable(@Nullable String pipeline, @Nullable String publisherToken, String reason) implements MetadataFile {
        Unusable(String reason) {
            this(null, null, reason);
        }
    }

    /** Pass up to one byte more than {@link #MAX_BYTES}, so that a larger file is recognised. */
    static MetadataFile parse(byte[] content) {
        if (content.length > MAX_BYTES) {
            return new Unusable(
                    "The metadata file is larger than 1 MiB. If it holds data, give it a name that does not end in .metadata.json.");
        }
        JsonNode json;
        try {
            json = Json.parse(content);
        } catch (MalformedJsonException e) {
            return new Unusable(
                    "The metadata file is not valid JSON: " + e.getMessage() + ". Correct it and upload it again.");
        }
        String pipeline = text(json, "pipeline");
        String token = text(json, "publisherToken");
        if (Stream.of("pipeline", "publisherToken", "dataFileName", "dataFilePath")
                .anyMatch(field -> json.path(field).asText().length() > MAX_VALUE_LENGTH)) {
            return new Unusable(
                    "A value in the metadata file is longer than " + MAX_VALUE_LENGTH + " characters. Shorten it.");
        }
        if (pipeline == null) {
            return new Unusable(
                    null, token, "The metadata file names no pipeline. Add \"pipeline\" with the pipeline's code.");
        }
        String path = text(json, "dataFilePath");
        return path != null || json.path("bulkUpload").asBoolean(false)
                ? bulk(pipeline, token, path)
                : single(pipeline, token, text(json, "dataFileName"));
    }

    private static MetadataFile single(String pipeline, @Nullable String token, @Nullable String name) {
        String problem;
        if (name == null) {
            problem =
                    "The metadata file names no data. Add \"dataFileName\" for one file, or \"dataFilePath\" for a directory.";
        } else if (name.contains("/") || RawKeys.whyInvalid(name).isPresent()) {
            problem = "dataFileName is \"" + name
                    + "\", which is not a plain file name. Put the data file in the same folder as the metadata file, and give its name alone.";
        } else if (RawName.of(name) instanceof RawName.MetadataName) {
            problem = "dataFileName is \"" + name + "\", which is a metadata file. Name the file that holds the data.";
        } else {
            return new Single(pipeline, token, name);
        }
        return new Unusable(pipeline, token, problem);
    }

    private static MetadataFile bulk(String pipeline, @Nullable String token, @Nullable String path) {
        String example = "Give a directory of the raw bucket, such as s3://oss-raw/bulk/stock_price/batch-001/.";
        if (path == null) {
            return new Unusable(pipeline, token, "The bulk upload has no dataFilePath. " + example);
        }
        Matcher parts = Pattern.compile("(?is)s3a?://([^/]+)/(.+?)/?").matcher(path);
        if (!parts.matches() || RawKeys.whyInvalid(parts.group(2)).isPresent()) {
            return new Unusable(
                    pipeline,
                    token,
                    "dataFilePath is \"" + path + "\", which is not a directory in the raw bucket. " + example);
        }
        return new Bulk(pipeline, token, parts.group(1), parts.group(2) + "/");
    }

    private static @Nullable String text(JsonNode json, String field) {
        JsonNode value = json.path(field);
        return (value.isTextual() || value.isNumber()) && !value.asText().isBlank() ? value.asText() : null;
    }
}
