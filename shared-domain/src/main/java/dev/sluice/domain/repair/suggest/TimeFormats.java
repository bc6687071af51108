package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.FieldType;
import java.util.List;

/** Reads times of day that are written otherwise than 19:10 or 7:10 p.m. */
final class TimeFormats {
    private static final String HOUR = "(?:[01]?\\d|2[0-3])";
    private static final String MINUTE = "[0-5]\\d";
    private static final String HALF_DAY = "(?:0?[1-9]|1[0-2]):" + MINUTE + " ?[aApP]";
    private static final String ZONE_DOUBT = "A single letter after a time can also name a time zone.";

    private TimeFormats() {}

    static List<Candidate> propose(FieldEvidence evidence, List<WrongValue> open) {
        if (evidence.type() != FieldType.TIME || WrongValue.texts(open).isEmpty()) {
            return List.of();
        }
        FieldKey key = evidence.key();
        ObjectNode complete = StepJson.stepFor("^" + HALF_DAY + "$", "join", key, "template", "{{" + key + "}}m");
        String beforeText = "^(" + HALF_DAY + ")(?:[A-LN-Z]|\\s+[^mM\\s])";
        return List.of(
                Candidate.safe("Read times such as 19h10", List.of(withColon(key, HOUR + "h" + MINUTE, "h"))),
                Candidate.safe(
                                "Read times such as 19.10",
                                List.of(withColon(
                                        key, HOUR + "\\." + MINUTE + "(?:\\." + MINUTE + "| ?(?i:[ap]m))?", ".")))
                        .guessing("They may be hours with decimals."),
                Candidate.safe(
                                "Read times such as 1910",
                                List.of(StepJson.stepFor(
                                        "^(?:[01]\\d|2[0-3])" + MINUTE + "$",
                                        "rewrite_time",
                                        key,
                                        "format",
                                        "HH:mm",
                                        "from",
                                        "HHmm")))
                        .guessing("The digits may not be hours and minutes."),
                Candidate.safe("Read a and p after a time as a.m. and p.m.", List.of(complete))
                        .guessing(ZONE_DOUBT),
                Candidate.safe(
                                "Keep the time with its a or p, and drop the text after it",
                                List.of(StepJson.stepFor(beforeText, "extract", key, "pattern", beforeText), complete))
                        .dropping("The text after the time is lost.")
                        .guessing(ZONE_DOUBT));
    }

    private static ObjectNode withColon(FieldKey key, String pattern, String separator) {
        return StepJson.stepFor(StepJson.whole(pattern), "replace_text", key, "find", separator, "with", ":");
    }
}
