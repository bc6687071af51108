package dev.sluice.domain.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.sluice.domain.json.LowerCaseCode;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What a run's deliveries did at one target, with those of its failures' replays and corrections.
 *
 * @param replaced deliveries whose key had a row, also one that the same run wrote
 * @param skippedBecause the parts of {@code skipped}
 */
public record TargetCounts(
        long inserted,
        long replaced,
        long skipped,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<SkipReason, Long> skippedBecause) {
    public enum SkipReason implements LowerCaseCode {
        ALREADY_THERE("already there"),
        NEWER_ROW("older than the row that is there"),
        CHANGED_SINCE("changed by hand since"),
        SENT_BEFORE("sent before");

        private final String words;

        SkipReason(String words) {
            this.words = words;
        }
    }

    public static TargetCounts skipped(SkipReason reason, long deliveries) {
        return new TargetCounts(0, 0, deliveries, deliveries == 0 ? Map.of() : Map.of(reason, deliveries));
    }

    public TargetCounts plus(TargetCounts more) {
        Map<SkipReason, Long> reasons = new TreeMap<>(skippedBecause);
        more.skippedBecause.forEach((reason, count) -> reasons.merge(reason, count, Long::sum));
        return new TargetCounts(inserted + more.inserted, replaced + more.replaced, skipped + more.skipped, reasons);
    }

    /** Such as {@code 100 inserted, 2,132 replaced, 3 skipped (sent before)}. */
    public String describe() {
        return count(inserted, "inserted")
                + (replaced == 0 ? "" : ", " + count(replaced, "replaced"))
                + (skipped == 0 ? "" : ", " + count(skipped, "skipped") + " (" + describeSkips() + ")");
    }

    /** Why deliveries were skipped, with a number for each reason if there are several. */
    public String describeSkips() {
        return skippedBecause.entrySet().stream()
                .map(part ->
                        skippedBecause.size() == 1 ? part.getKey().words : count(part.getValue(), part.getKey().words))
                .collect(Collectors.joining(", "));
    }

    private static String count(long number, String words) {
        return String.format(Locale.ROOT, "%,d %s", number, words);
    }
}
