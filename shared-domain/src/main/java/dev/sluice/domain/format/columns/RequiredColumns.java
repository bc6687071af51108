package dev.sluice.domain.format.columns;

import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.spi.ExpectedColumns.Secrecy;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.Field;
import java.util.List;
import java.util.Set;

/** The columns without which a table is rejected, because each of its records would fail. */
final class RequiredColumns {
    private RequiredColumns() {}

    static List<String> missingFrom(Set<String> names, ReadPlan plan) {
        return plan.schema().fields().stream()
                .filter(Field::required)
                .map(field -> field.key().firstName())
                .filter(name -> !names.contains(name) && !plan.supplied().contains(name))
                .distinct()
                .toList();
    }

    static void check(Set<String> names, ReadPlan plan) throws BadFileException {
        List<String> missing = missingFrom(names, plan);
        if (!missing.isEmpty()) {
            // In a file with no header, the names are a record's values.
            boolean sensitive = plan.expected().columns().stream().anyMatch(column -> column.secrecy() != Secrecy.NONE);
            throw new BadFileException((missing.size() == 1
                            ? "The required column " + missing.getFirst() + " is"
                            : "The required columns " + String.join(", ", missing) + " are")
                    + " missing" + (sensitive ? "" : "; the file has " + Values.truncate(String.join(", ", names), 300))
                    + ". Add or rename the column in the file, or make the field optional in the schema.");
        }
    }
}
