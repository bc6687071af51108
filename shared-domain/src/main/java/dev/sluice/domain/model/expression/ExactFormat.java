package dev.sluice.domain.model.expression;

import dev.sluice.domain.model.schema.CellText;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A call of CEL's {@code format} whose numbers are already written out, because CEL would round them to doubles. */
record ExactFormat(String template, List<Object> arguments) {
    private static final Pattern CLAUSE = Pattern.compile("%(?:\\.(\\d{1,3}))?(.)");
    private static final int USUAL_PLACES = 6;

    static ExactFormat of(String template, List<?> given) {
        List<Object> arguments = new ArrayList<>();
        String changed = CLAUSE.matcher(template).replaceAll(clause -> {
            String kind = clause.group(2);
            if (kind.equals("%") || arguments.size() == given.size()) {
                return Matcher.quoteReplacement(clause.group());
            }
            Object value = given.get(arguments.size());
            int places = clause.group(1) == null ? USUAL_PLACES : Integer.parseInt(clause.group(1));
            arguments.add(
                    switch (kind) {
                        case "s" -> asText(value);
                        case "d" -> ExactOperations.text(ExactOperations.number(value));
                        case "f" ->
                            ExactOperations.number(value)
                                    .rounded(places, RoundingMode.HALF_EVEN)
                                    .toPlainString();
                        default -> CelValues.plain(value);
                    });
            return "sdf".contains(kind) ? "%s" : Matcher.quoteReplacement(clause.group());
        });
        return new ExactFormat(changed, arguments);
    }

    private static Object asText(Object value) {
        return switch (value) {
            case Fraction _, CellText _ -> ExactOperations.text(value);
            case List<?> items -> items.stream().map(ExactFormat::asText).toList();
            case Map<?, ?> fields -> {
                Map<Object, Object> texts = new LinkedHashMap<>();
                fields.forEach((name, field) -> texts.put(name, asText(field)));
                yield texts;
            }
            default -> value;
        };
    }
}
