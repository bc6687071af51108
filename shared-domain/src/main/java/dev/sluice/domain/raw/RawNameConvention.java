package dev.sluice.domain.raw;

import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.model.name.Codes;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes the names that start a run. */
public final class RawNameConvention {
    public static final String METADATA_SUFFIX = ".metadata.json";

    private static final int MAX_TOKEN_BYTES = 100;
    // The most that file systems, and so MinIO, allow between two slashes.
    private static final int MAX_NAME_BYTES = 255;
    private static final String DATA = String.join("|", FileFormats.EXTENSIONS);
    private static final String EXTENSIONS =
            "(?:" + DATA + "|tar)\\.gz|" + DATA + "|" + String.join("|", FileNames.ARCHIVES);
    private static final Pattern EXTENSION = Pattern.compile(EXTENSIONS, Pattern.CASE_INSENSITIVE);
    private static final Pattern STEM_AND_EXTENSION = Pattern.compile("(?is)(.*?)\\.(" + EXTENSIONS + ")");
    private static final Pattern PIPELINE_MARKER = Pattern.compile("(?is)(.*)\\.pipeline\\.(.*)");
    private static final Pattern UUID_FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern NOT_IN_A_PART = Pattern.compile("[./\\\\\\p{Cc}]");

    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").withZone(ZoneOffset.UTC);
    private static final Pattern GENERATED_DIRECTORY = Pattern.compile(".*/bulk/[^/]+/\\d{8}-\\d{6}-\\p{XDigit}{8}/");

    private RawNameConvention() {}

    /** Whether a conventional name can have this file's extension. */
    public static boolean hasKnownExtension(String fileName) {
        return STEM_AND_EXTENSION.matcher(fileName).matches();
    }

    /** Throws {@link IllegalArgumentException}, with a message for people, unless the token can stand in a name. */
    public static void checkToken(String token) {
        if (token.isBlank() || NOT_IN_A_PART.matcher(token).find() || bytes(token) > MAX_TOKEN_BYTES) {
            throw new IllegalArgumentException(
                    "\"" + token + "\" cannot be a publisher token, since it becomes one part of a file name. Use 1 to "
                            + MAX_TOKEN_BYTES + " characters, with no dots or slashes.");
        }
    }

    /** The name that sends a file with a known extension to a pipeline, with this token or with none. */
    public static String generate(String pipelineCode, @Nullable String token, String fileName) {
        Matcher original = STEM_AND_EXTENSION.matcher(fileName);
        if (!original.matches()) {
            throw new IllegalArgumentException(fileName + " has no ending that a conventional name can have.");
        }
        if (token != null) {
            checkToken(token);
        }
        String head = pipelineCode + "." + (token == null ? "" : token + ".");
        String tail = ".pipeline." + original.group(2).toLowerCase(Locale.ROOT);
        return head + shortened(asLabel(original.group(1)), MAX_NAME_BYTES - bytes(head + tail)) + tail;
    }

    /** A new directory for a bulk upload, inside the project's folder and without its last slash. */
    public static String generateDirectory(String pipelineCode, Instant now) {
        return "bulk/" + pipelineCode + "/" + uniqueStamp(now);
    }

    static String uniqueStamp(Instant now) {
        return STAMP.format(now) + "-" + UUID.randomUUID().toString().substring(0, 8);
    }

    public static boolean isGeneratedDirectory(String key) {
        return GENERATED_DIRECTORY.matcher(key).matches();
    }

    /**
     * The likeliest name under which a person knows an object or a directory, where none was stored. A key that has the
     * form of {@link #generate} is taken for a generated one.
     */
    public static String likelyName(String key) {
        return RawName.of(key) instanceof RawName.Conventional named
                        && RawKeys.possibleProject(key).isPresent()
                        && !named.label().isEmpty()
                        && !named.label().contains(".")
                ? named.label() + "." + named.extension()
                : RawKeys.lastPart(key);
    }

    /** A form of the name that is equal for a file and for every conventional name generated from it. */
    public static String comparableName(String key) {
        String name = RawKeys.fileName(key);
        if (parse(name) instanceof RawName.Conventional named) {
            name = named.label() + "." + named.extension();
        }
        Matcher original = STEM_AND_EXTENSION.matcher(name);
        return (original.matches() ? asLabel(original.group(1)) + "." + original.group(2) : name)
                .toLowerCase(Locale.ROOT);
    }

    static RawName parse(String name) {
        if (name.toLowerCase(Locale.ROOT).endsWith(METADATA_SUFFIX)) {
            return new RawName.MetadataName();
        }
        Matcher marked = PIPELINE_MARKER.matcher(name);
        if (!marked.matches()) {
            return new RawName.Plain();
        }
        List<String> parts = List.of(marked.group(1).split("\\.", -1));
        String code = parts.getFirst();
        boolean hasTokenPart = parts.size() > 2
                || (parts.size() == 2 && UUID_FORM.matcher(parts.get(1)).matches());
        String token = hasTokenPart && !parts.get(1).isEmpty() ? parts.get(1) : null;
        String extension = marked.group(2);
        if (!Codes.isPipelineCode(code)) {
            return new RawName.Malformed(
                    null,
                    token,
                    "The name starts with \"" + code
                            + "\", which is not a pipeline code. Name the file like stock_price.march.pipeline.csv.");
        }
        if (!EXTENSION.matcher(extension).matches()) {
            return new RawName.Malformed(code, token, unknownExtensionMessage(extension));
        }
        String label = String.join(".", parts.subList(hasTokenPart ? 2 : 1, parts.size()));
        return new RawName.Conventional(code, token, label, extension.toLowerCase(Locale.ROOT));
    }

    /** Why a file with this extension is not read, and what to do. */
    public static String unknownExtensionMessage(String extension) {
        return (extension.isEmpty() ? "The name has no ending" : "The name ends in ." + extension)
                + ", so it is not known to hold data. The known endings are "
                + String.join(", ", FileFormats.EXTENSIONS) + ", " + String.join(", ", FileNames.ARCHIVES) + ".";
    }

    /** Changes a name so that no part of it is parsed as a token, as the text before a dot or a lone UUID would be. */
    private static String asLabel(String stem) {
        String part = NOT_IN_A_PART.matcher(stem).replaceAll("_");
        return part.isEmpty() ? "file" : UUID_FORM.matcher(part).matches() ? "file-" + part : part;
    }

    /** A shortened text ends in a tilde, so that it is never a UUID. */
    private static String shortened(String text, int room) {
        if (bytes(text) <= room) {
            return text;
        }
        String kept = text;
        while (bytes(kept) >= room) {
            kept = kept.substring(0, kept.offsetByCodePoints(kept.length(), -1));
        }
        return kept + "~";
    }

    private static int bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }
}
