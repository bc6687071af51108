package dev.sluice.domain.model.name;

import java.util.Locale;
import java.util.regex.Pattern;

/** The rules for codes. They appear in object keys, database names and URLs, so they are kept plain. */
public final class Codes {
    public static final String TENANT_RULE = "1 to 24 lower-case letters, digits or hyphens";
    public static final String PIPELINE_RULE = "1 to 64 letters, digits, hyphens or underscores";

    public static final String PROCESSOR_RULE =
            "up to 100 letters, digits or any of _ . : - and start with a letter or digit";

    private static final Pattern PROCESSOR = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.:-]{0,99}");
    private static final Pattern TENANT = Pattern.compile("[a-z0-9-]{1,24}");
    private static final Pattern PIPELINE = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    private Codes() {}

    /** Whether an organisation or a project may have this code. */
    public static boolean isTenantCode(String code) {
        return TENANT.matcher(code).matches();
    }

    public static boolean isPipelineCode(String code) {
        return PIPELINE.matcher(code).matches();
    }

    public static boolean isProcessorId(String id) {
        return PROCESSOR.matcher(id).matches();
    }

    /** The form in which pipeline codes are compared. */
    public static String caseFolded(String pipelineCode) {
        return pipelineCode.toLowerCase(Locale.ROOT);
    }
}
