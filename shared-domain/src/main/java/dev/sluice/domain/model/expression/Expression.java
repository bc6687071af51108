package dev.sluice.domain.model.expression;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelException;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.spec.Spec;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A compiled expression. Thread-safe. */
public final class Expression {
    private final CelRuntime.@Nullable Program program;
    private final List<FieldKey> fields;
    private final boolean readsAny;

    /** The expression has no value for this record. The message is for people. */
    public static final class EvaluationException extends RuntimeException {
        EvaluationException(String message) {
            super(message, null, false, false);
        }
    }

    private Expression(CelRuntime.@Nullable Program program, List<FieldKey> fields, boolean readsAny) {
        this.fields = fields;
        this.readsAny = readsAny;
        this.program = program;
    }

    public static Expression parse(Spec spec) {
        try {
            return compile(spec.text());
        } catch (CelException e) {
            spec.refuse(fault(spec.text(), e).message());
        }
        return new Expression(null, List.of(), false);
    }

    /** Why the text does not compile, and where. */
    public static Optional<ExpressionFault> check(String text) {
        try {
            compile(text);
            return Optional.empty();
        } catch (CelException e) {
            return Optional.of(fault(text, e));
        }
    }

    private static Expression compile(String text) throws CelException {
        CelAbstractSyntaxTree tree = CelEnvironment.CEL.compile(text).getAst();
        return new Expression(
                CelEnvironment.CEL.createProgram(ExactRewriter.rewrite(tree)),
                CelFields.readBy(tree),
                CelFields.readsAny(tree));
    }

    private static ExpressionFault fault(String text, CelException e) {
        return e instanceof CelValidationException invalid
                ? ExpressionFault.of(text, invalid.getErrors().getFirst())
                : new ExpressionFault(0, text.length(), "The expression is wrong: " + reason(e) + ".");
    }

    /** How an expression reads the field: {@code record.price}, or {@code record['unit price']}. */
    public static String reference(FieldKey field) {
        return CelFields.reference(field);
    }

    /** The fields of the record that the expression names. */
    public List<FieldKey> fields() {
        return fields;
    }

    /** Whether the expression can also read fields that it does not name. */
    public boolean readsAny() {
        return readsAny;
    }

    public JsonNode evaluate(JsonNode record, RecordContext context) {
        var cost = new EvaluationCost();
        try {
            Object result = Objects.requireNonNull(program)
                    .trace(
                            name -> switch (name) {
                                case CelEnvironment.RECORD -> Optional.of(CelValues.toCel(record, List.of(), context));
                                case CelEnvironment.META -> Optional.of(CelValues.toCel(context.metadata()));
                                default -> Optional.empty();
                            },
                            (node, value) -> {
                                cost.add(value);
                                if (node.getKind() == Kind.LIST || node.getKind() == Kind.MAP) {
                                    cost.addContents(value);
                                }
                            });
            cost.check();
            return CelValues.toJson(result, cost);
        } catch (CelEvaluationException e) {
            cost.check();
            throw new EvaluationException(reason(e));
        }
    }

    private static String reason(CelException e) {
        for (Throwable cause = e; cause != null; cause = cause.getCause()) {
            if (cause instanceof EvaluationException own) {
                return String.valueOf(own.getMessage());
            }
        }
        return Values.truncate(
                String.valueOf(e.getMessage())
                        .replaceFirst("^evaluation error( at <input>:\\d+)?: ", "")
                        .replaceFirst(
                                "(?s)No matching overload for function '_?([^']+?)_?'.*",
                                "$1 does not take values of these types, or a value is null")
                        .replaceFirst("(?s)Function '(.+?)' failed with arg.*", "$1 cannot take these values")
                        .replaceFirst("key '(.*)' is not present in map\\.", "there is no field $1")
                        .replaceFirst("\\.$", ""),
                300);
    }
}
