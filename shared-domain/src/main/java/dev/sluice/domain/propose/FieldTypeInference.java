package dev.sluice.domain.propose;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.FormatCode;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.model.schema.ValueFormatDetector;
import dev.sluice.domain.model.schema.ValueFormatDetector.Decision;
import dev.sluice.domain.model.schema.ValueFormatDetector.FileTraits;
import dev.sluice.domain.model.schema.ValueFormatDetector.Hints;
import dev.sluice.domain.model.schema.YearRange;
import dev.sluice.domain.propose.SchemaProposal.ProposedField;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the type that most of one field's values have, by the rules that the schema will read them with. */
final class FieldTypeInference {
    // A sample is allowed a few bad values: finding those is what the schema is for.
    private static final double MIN_FITTING_SHARE = 0.8;

    private final FieldKey key;
    private final List<ObjectNode> sample;
    private final boolean semicolons;
    private final List<JsonNode> values;

    private record Fit(FieldType type, List<JsonNode> misfits) {}

    FieldTypeInference(FieldKey key, List<ObjectNode> sample, boolean semicolons) {
        this.key = key;
        this.sample = sample;
        this.semicolons = semicolons;
        this.values = sample.stream()
                .map(key::read)
                .filter(value -> !Values.isEmpty(value))
                .toList();
    }

    ProposedField field() {
        if (values.isEmpty()) {
            return propose(null, "It has no value in the sample, so it passes through as it is.");
        }
        if (values.stream().anyMatch(JsonNode::isContainerNode)) {
            return propose(null, "It holds objects or lists, which pass through as they are.");
        }
        Optional<JsonNode> code = values.stream()
                .filter(value -> value.isTextual() && value.textValue().strip().matches("0\\d+|\\+\\d{7,}|\\d{16,}"))
                .findFirst();
        if (code.isPresent()) {
            return propose(
                    FieldType.STRING,
                    Values.abbreviate(code.get()) + " is a code that a number would change, so it stays text.");
        }
        if (values.stream().allMatch(value -> value.asText().matches("\\d:\\d\\d"))
                || values.stream()
                        .anyMatch(value -> value.asText().matches("(2[4-9]|[3-9]\\d|\\d{3,})(:\\d\\d){1,2}"))) {
            return propose(FieldType.STRING, "Its values may be lengths of time, so they stay text.");
        }
        Fit best = null;
        for (FieldType type : List.of(
                FieldType.BOOLEAN,
                FieldType.INT,
                FieldType.DECIMAL,
                FieldType.DATE,
                FieldType.TIME,
                FieldType.TIMESTAMP)) {
            var field = Field.of(key, type);
            FormatCode format = null;
            if (ValueFormatDetector.isNeeded(field)) {
                var traits = new FileTraits(
                        semicolons, false, false, Year.now(ZoneOffset.UTC).getValue());
                ValueFormatDetector detector = ValueFormatDetector.of(field, traits);
                sample.forEach(detector::add);
                Decision decision = detector.decide(Hints.NONE);
                if (decision.isOpen() && best == null && type != FieldType.INT) {
                    return ambiguous(type, detector);
                }
                // The century of two-digit years is asked when a file is loaded. They are dates in any century.
                format = detector.format(decision, type.isTemporal() ? YearRange.PAST : null);
            }
            Fit fit = fit(field, format == null ? null : format.toString());
            if (values.size() - fit.misfits().size() >= MIN_FITTING_SHARE * values.size()
                    && (best == null || fit.misfits().size() < best.misfits().size())) {
                best = fit;
            }
        }
        return best == null
                ? propose(
                        FieldType.STRING,
                        "Text, such as " + Values.abbreviate(values.getFirst()) + "." + emptyValuesNote())
                : typed(best);
    }

    private Fit fit(Field field, @Nullable String format) {
        var schema = new Schema(List.of(field));
        Map<String, String> formats = format == null ? Map.of() : Map.of(field.name(), format);
        return new Fit(
                field.type(),
                values.stream()
                        .filter(value -> !looksLike(field.type(), value) || !passes(schema, formats, value))
                        .toList());
    }

    /** Stricter than the schema, which also accepts 1 as true, "10.00" as a whole number, R100 as an amount and 20260315 as a date. */
    private static boolean looksLike(FieldType type, JsonNode value) {
        String text = value.asText().strip();
        return switch (type) {
            case BOOLEAN -> text.matches("(?i)true|false|yes|no");
            case INT -> text.matches("[-+]?\\d+");
            case DECIMAL, DOUBLE -> !text.matches("\\p{L}+-?\\d+|\\d+\\p{L}+");
            case DATE -> !text.matches("\\d+([.,]\\d+)?") && !text.contains(":");
            case TIMESTAMP -> !text.matches("\\d+([.,]\\d+)?");
            case STRING, TIME -> true;
        };
    }

    private boolean passes(Schema schema, Map<String, String> formats, JsonNode value) {
        ObjectNode record = Json.object();
        key.write(record, value);
        try {
            schema.apply(record, formats);
            return true;
        } catch (ProblemException e) {
            return false;
        }
    }

    private ProposedField typed(Fit fit) {
        String kind = switch (fit.type()) {
            case BOOLEAN -> "true or false";
            case INT -> "whole numbers";
            case DATE -> "dates";
            case TIME -> "times of day";
            case TIMESTAMP -> "times";
            case STRING, DECIMAL, DOUBLE -> "numbers";
        };
        String example = Values.abbreviate(values.stream()
                .filter(value -> !fit.misfits().contains(value))
                .findFirst()
                .orElseThrow());
        int fitting = values.size() - fit.misfits().size();
        String evidence;
        if (values.size() == 1) {
            evidence = "Its only value is " + example + ".";
        } else if (fit.misfits().isEmpty()) {
            evidence = String.format(Locale.ROOT, "All %,d values are %s, such as %s.", fitting, kind, example);
        } else {
            evidence = String.format(
                            Locale.ROOT, "%,d of %,d values are %s, such as %s.", fitting, values.size(), kind, example)
                    + " The rest would fail, such as "
                    + Values.abbreviate(fit.misfits().getFirst()) + ".";
        }
        return propose(fit.type(), evidence + emptyValuesNote());
    }

    private ProposedField ambiguous(FieldType type, ValueFormatDetector detector) {
        return propose(
                FieldType.STRING,
                "\"" + detector.examples().getFirst()
                        + "\" can be read in two ways, so it stays text. To type it, give it the format "
                        + (type.isTemporal() ? "dmy or mdy, or ymd if the year comes first." : "1,234.5 or 1.234,5."));
    }

    private String emptyValuesNote() {
        int empty = sample.size() - values.size();
        return empty == 0
                ? ""
                : String.format(Locale.ROOT, " It is empty in %,d of %,d records.", empty, sample.size());
    }

    private ProposedField propose(@Nullable FieldType type, String evidence) {
        return new ProposedField(key.toString(), type, evidence);
    }
}
