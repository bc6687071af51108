package dev.sluice.domain.model.expression;

import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOptions;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelStringExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelFunctionOverload;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.List;

/** The CEL compiler and runtime. They are built on first use, so a pipeline with no expression pays nothing. */
final class CelEnvironment {
    static final String RECORD = "record";
    static final String META = "meta";
    static final Cel CEL = build();

    private static final int MAX_LENGTH = 4000;
    private static final int MAX_REGEX_SIZE = 10_000;
    private static final int MAX_PLACES = 15;
    private static final long MAX_TEXT = 10_000_000;

    private CelEnvironment() {}

    private static Cel build() {
        // The library's replace can square the size of a text in one call, before any cost is counted.
        CelStringExtensions strings =
                CelExtensions.strings(EnumSet.complementOf(EnumSet.of(CelStringExtensions.Function.REPLACE)));
        CelBuilder cel = CelFactory.plannerCelBuilder()
                .setOptions(CelOptions.current()
                        .enableHeterogeneousNumericComparisons(true)
                        .maxExpressionCodePointSize(MAX_LENGTH)
                        .maxRegexProgramSize(MAX_REGEX_SIZE)
                        .build())
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .addCompilerLibraries(strings)
                .addRuntimeLibraries(strings)
                .addVar(RECORD, MapType.create(SimpleType.STRING, SimpleType.DYN))
                .addVar(META, MapType.create(SimpleType.STRING, SimpleType.DYN));
        // JSON has one kind of number, so a price of 2.5 must multiply with a quantity of 3.
        mixed(cel, "_+_", "add", (a, b) -> a + b);
        mixed(cel, "_-_", "subtract", (a, b) -> a - b);
        mixed(cel, "_*_", "multiply", (a, b) -> a * b);
        mixed(cel, "_/_", "divide", (a, b) -> a / b);
        cel.addFunctionDeclarations(
                        CelFunctionDecl.newFunctionDeclaration(
                                "round",
                                CelOverloadDecl.newGlobalOverload(
                                        "round_double", SimpleType.DOUBLE, SimpleType.DOUBLE, SimpleType.INT),
                                CelOverloadDecl.newGlobalOverload(
                                        "round_int", SimpleType.DOUBLE, SimpleType.INT, SimpleType.INT)),
                        CelFunctionDecl.newFunctionDeclaration(
                                "replace",
                                CelOverloadDecl.newMemberOverload(
                                        "replace_bounded",
                                        SimpleType.STRING,
                                        SimpleType.STRING,
                                        SimpleType.STRING,
                                        SimpleType.STRING)))
                .addFunctionBindings(CelFunctionBinding.fromOverloads(
                        "round",
                        CelFunctionBinding.from("round_double", Double.class, Long.class, CelEnvironment::round),
                        CelFunctionBinding.from(
                                "round_int",
                                Long.class,
                                Long.class,
                                (number, places) -> round(CelValues.exactDouble(number), places))))
                .addFunctionBindings(CelFunctionBinding.from(
                        "replace_bounded",
                        List.of(String.class, String.class, String.class),
                        values -> replace((String) values[0], (String) values[1], (String) values[2])));
        return cel.build();
    }

    private static void mixed(
            CelBuilder cel, String operator, String name, CelFunctionOverload.Binary<Double, Double> operation) {
        cel.addFunctionDeclarations(CelFunctionDecl.newFunctionDeclaration(
                        operator,
                        CelOverloadDecl.newGlobalOverload(
                                name + "_int_double", SimpleType.DOUBLE, SimpleType.INT, SimpleType.DOUBLE),
                        CelOverloadDecl.newGlobalOverload(
                                name + "_double_int", SimpleType.DOUBLE, SimpleType.DOUBLE, SimpleType.INT)))
                .addFunctionBindings(CelFunctionBinding.fromOverloads(
                        operator,
                        CelFunctionBinding.from(
                                name + "_int_double",
                                Long.class,
                                Double.class,
                                (a, b) -> operation.apply(CelValues.exactDouble(a), b)),
                        CelFunctionBinding.from(
                                name + "_double_int",
                                Double.class,
                                Long.class,
                                (a, b) -> operation.apply(a, CelValues.exactDouble(b)))));
    }

    private static double round(double number, long places) {
        return CelValues.decimal(number)
                .setScale(Math.clamp(places, -MAX_PLACES, MAX_PLACES), RoundingMode.HALF_UP)
                .doubleValue();
    }

    private static String replace(String text, String from, String to) {
        if ((long) (text.length() / Math.max(1, from.length())) * to.length() > MAX_TEXT) {
            throw new Expression.EvaluationException("replace could make too long a text");
        }
        return text.replace(from, to);
    }
}
