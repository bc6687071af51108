package dev.sluice.domain.model.expression;

import com.google.common.primitives.UnsignedLong;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelException;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOptions;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelStringExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelFunctionOverload;
import dev.cel.runtime.CelRuntime;
import dev.sluice.domain.model.schema.CellText;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;

/** The CEL compiler and runtime. They are built on first use, so a pipeline with no expression pays nothing. */
final class CelEnvironment {
    static final String RECORD = "record";
    static final String META = "meta";
    static final Cel CEL = build();

    private static final CelRuntime.Program FORMAT = libraryFormat();
    static final int MAX_LENGTH = 4000;
    private static final int MAX_REGEX_SIZE = 10_000;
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
        declare(cel);
        bindOperators(cel);
        bindFunctions(cel);
        return cel.build();
    }

    /** An expression is checked as it is written, when a decimal is still called a double. */
    private static void declare(CelBuilder cel) {
        for (String operator : List.of("_+_", "_-_", "_*_", "_/_", "_%_")) {
            declare(cel, operator, SimpleType.INT, SimpleType.DOUBLE);
            declare(cel, operator, SimpleType.DOUBLE, SimpleType.INT);
        }
        declare(cel, "_%_", SimpleType.DOUBLE, SimpleType.DOUBLE);
        declare(cel, "round", SimpleType.DOUBLE, SimpleType.INT);
        declare(cel, "round", SimpleType.INT, SimpleType.INT);
        cel.addFunctionDeclarations(CelFunctionDecl.newFunctionDeclaration(
                "replace",
                CelOverloadDecl.newMemberOverload(
                        "replace", SimpleType.STRING, SimpleType.STRING, SimpleType.STRING, SimpleType.STRING)));
    }

    private static void declare(CelBuilder cel, String function, CelType left, CelType right) {
        cel.addFunctionDeclarations(CelFunctionDecl.newFunctionDeclaration(
                function,
                CelOverloadDecl.newGlobalOverload(function + left.name() + right.name(), SimpleType.DYN, left, right)));
    }

    private static void bindOperators(CelBuilder cel) {
        extend(cel, "_+_", ExactOperations::add);
        extend(cel, "_-_", (a, b) -> ExactOperations.calculate(a, b, Fraction::minus));
        extend(cel, "_*_", (a, b) -> ExactOperations.calculate(a, b, Fraction::times));
        extend(cel, "_/_", (a, b) -> ExactOperations.calculate(a, b, Fraction::dividedBy));
        extend(cel, "_%_", (a, b) -> ExactOperations.calculate(a, b, Fraction::remainder));
        extend(cel, "_<_", (a, b) -> ExactOperations.order(a, b) < 0);
        extend(cel, "_<=_", (a, b) -> ExactOperations.order(a, b) <= 0);
        extend(cel, "_>_", (a, b) -> ExactOperations.order(a, b) > 0);
        extend(cel, "_>=_", (a, b) -> ExactOperations.order(a, b) >= 0);
        extend(cel, "-_", ExactOperations::negate);
        bind(cel, ExactRewriter.OWN + "_==_", ExactOperations::equal);
        bind(cel, ExactRewriter.OWN + "_!=_", (a, b) -> !ExactOperations.equal(a, b));
        bind(cel, ExactRewriter.OWN + "@in", ExactOperations::isIn);
    }

    private static void bindFunctions(CelBuilder cel) {
        extend(cel, "int", ExactOperations::toInt);
        extend(
                cel,
                "uint",
                value -> UnsignedLong.valueOf(ExactOperations.number(value)
                        .rounded(0, RoundingMode.DOWN)
                        .toBigInteger()));
        extend(cel, "string", ExactOperations::text);
        bind(cel, "round", ExactOperations::round);
        bind(cel, ExactRewriter.OWN + "format", CelEnvironment::format);
        cel.addFunctionBindings(
                CelFunctionBinding.from(ExactRewriter.OWN + "double", Object.class, ExactOperations::toDecimal),
                CelFunctionBinding.from(ExactRewriter.PLAIN, Object.class, CelValues::plain),
                CelFunctionBinding.from(
                        "replace",
                        List.of(String.class, String.class, String.class),
                        values -> replace((String) values[0], (String) values[1], (String) values[2])));
    }

    private static void bind(CelBuilder cel, String function, CelFunctionOverload.Binary<Object, Object> operation) {
        cel.addFunctionBindings(CelFunctionBinding.from(function, Object.class, Object.class, operation));
    }

    /** Lets one of CEL's functions take a fraction or a cell. */
    private static void extend(CelBuilder cel, String function, CelFunctionOverload.Unary<Object> operation) {
        cel.addFunctionBindings(CelFunctionBinding.fromOverloads(
                function,
                CelFunctionBinding.from(function + "fraction", Fraction.class, operation::apply),
                CelFunctionBinding.from(function + "cell", CellText.class, operation::apply)));
    }

    /** Lets one of CEL's operators take a fraction or a cell on either side. */
    private static void extend(CelBuilder cel, String operator, CelFunctionOverload.Binary<Object, Object> operation) {
        List<CelFunctionBinding> overloads = new ArrayList<>();
        for (Class<?> own : List.of(Fraction.class, CellText.class)) {
            overloads.add(CelFunctionBinding.from(operator + own + "any", own, Object.class, operation::apply));
            overloads.add(CelFunctionBinding.from(operator + "number" + own, Number.class, own, operation::apply));
            overloads.add(CelFunctionBinding.from(operator + "text" + own, String.class, own, operation::apply));
        }
        cel.addFunctionBindings(CelFunctionBinding.fromOverloads(operator, overloads));
    }

    private static Object format(Object template, Object arguments) throws CelEvaluationException {
        if (!(arguments instanceof List<?> list)) {
            throw new Expression.EvaluationException("format takes a list");
        }
        ExactFormat call = ExactFormat.of(ExactOperations.text(template), list);
        return FORMAT.eval(Map.of(RECORD, Map.of("template", call.template(), "arguments", call.arguments())));
    }

    private static CelRuntime.Program libraryFormat() {
        try {
            return CEL.createProgram(
                    CEL.compile("record.template.format(record.arguments)").getAst());
        } catch (CelException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String replace(String text, String from, String to) {
        if ((long) (text.length() / Math.max(1, from.length())) * to.length() > MAX_TEXT) {
            throw new Expression.EvaluationException("replace could make too long a text");
        }
        return text.replace(from, to);
    }
}
