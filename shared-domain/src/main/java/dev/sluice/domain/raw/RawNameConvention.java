package dev.sluice.domain.raw;

import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.model.name.Codes;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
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
    private static final String ENDINGS =
            "(?:" + DATA + "|tar)\\.gz|" + DATA + "|" + String.join("|", FileNames.ARCHIVES);
    private static final Pattern ENDING = Pattern.compile(ENDINGS, Pattern.CASE_INSENSITIVE);
    private static final Pattern OWN = Pattern.compile("(?is)(.*?)\\.(" + ENDINGS + ")");
    private static final Pattern MARKED = Pattern.compile("(?is)(.*)\\.pipeline\\.(.*)");
    private static final Pattern UUID_FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern NOT_IN_A_PART = Pattern.compile("[./\\\\\\p{Cc}]");

    private RawNameConvention() {}

    /** Whether a conventional name can end as this file's name does. */
    public static boolean hasKnownExtension(String fileName) {
        return OWN.matcher(fileName).matches();
    }

    /** Throws {@link IllegalArgumentException}, with a message for people, unless the token can stand in a name. */
    public static void checkToken(String token) {
        if (token.isBlank() || NOT_IN_A_PART.matcher(token).find() || bytes(token) > MAX_TOKEN_BYTES) {
            throw new IllegalArgumentException(
                    "\"" + token + "\" cannot be a publisher token, since it becomes one part of a file name. Use 1 to "
                            + MAX_TOKEN_BYTES + " characters, with no dots or slashes.");
        }
    }

    /** The name that sends a file with a known ending to a pipeline, with this token or with none. */
    public static String generate(String pipelineCode, @Nullable String token, String fileName) {
        Matcher own = OWN.matcher(fileName);
        if (!own.matches()) {
            throw new IllegalArgumentException(fileName + " has no ending that a conventional name can have.");
        }
        if (token != null) {
            checkToken(token);
        }
        String head = pipelineCode + "." + (token == null ? "" : token + ".");
        String tail = ".pipeline." + own.group(2).toLowerCase(Locale.ROOT);
        return head + shortened(onePart(own.group(1)), MAX_NAME_BYTES - bytes(head + tail)) + tail;
    }

    /** What a file's name and every name generated from it have in common. */
    public static String comparableName(String key) {
        String name = RawKeys.fileName(key);
        if (parse(name) instanceof RawName.Conventional named) {
            name = named.label() + "." + named.extension();
        }
        Matcher own = OWN.matcher(name);
        return (own.matches() ? onePart(own.group(1)) + "." + own.group(2) : name).toLowerCase(Locale.ROOT);
    }

    static RawName parse(String name) {
        if (name.toLowerCase(Locale.ROOT).endsWith(METADATA_SUFFIX)) {
            return new RawName.MetadataName();
        }
        Matcher marked = MARKED.matcher(name);
        if (!marked.matches()) {
            return new RawName.Plain();
        }
        List<String> parts = List.of(marked.group(1).split("\\.", -1));
        String code = parts.getFirst();
        boolean hasTokenPart = parts.size() > 2
                || (parts.size() == 2 && UUID_FORM.matcher(parts.get(1)).matches());
        String token = hasTokenPart && !parts.get(1).isEmpty() ? parts.get(1) : null;
        String ending = marked.group(2);
        if (!Codes.isPipelineCode(code)) {
            return new RawName.Malformed(
                    null,
                    token,
                    "The name starts with \"" + code
                            + "\", which is not a pipeline code. Name the file like stock_price.march.pipeline.csv.");
        }
        if (!ENDING.matcher(ending).matches()) {
            return new RawName.Malformed(code, token, unknownExtensionMessage(ending));
        }
        String anything = String.join(".", parts.subList(hasTokenPart ? 2 : 1, parts.size()));
        return new RawName.Conventional(code, token, anything, ending.toLowerCase(Locale.ROOT));
    }

    /** Why a file with this ending is not read, and what to do. */
    public static String unknownExtensionMessage(String ending) {
        if (ending.equalsIgnoreCase("xls")) {
            return "This is an old Excel file (.xls). Open it and save it again as .xlsx or CSV.";
        }
        return (ending.isEmpty() ? "The name has no ending" : "The name ends in ." + ending)
                + ", so it is not known to hold data. The known endings are "
                + String.join(", ", FileFormats.EXTENSIONS) + ", " + String.join(", ", FileNames.ARCHIVES) + ".";
    }

    /** A dot would make two parts of it, and the first of them a token; a UUID alone would be a token too. */
    private static String onePart(String stem) {
        String part = NOT_IN_A_PART.matcher(stem).replaceAll("_");
        return part.isEmpty() ? "file" : UUID_FORM.matcher(part).matches() ? "file-" + part : part;
    }

    /** The cut is marked, so that what is left is never a UUID. */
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
