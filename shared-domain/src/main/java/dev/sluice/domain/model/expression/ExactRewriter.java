package dev.sluice.domain.model.expression;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelMutableAst;
import dev.cel.common.CelSource;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.ast.CelMutableExpr.CelMutableCall;
import dev.cel.common.navigation.CelNavigableMutableAst;
import dev.cel.common.navigation.CelNavigableMutableExpr;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites a checked expression so that it never calculates with a double. A literal such as 0.1 becomes a call that
 * reads its digits. A function that CEL cannot extend is replaced. Any other function that knows nothing of fractions and
 * cells gets its arguments through {@link CelValues#plain}.
 */
final class ExactRewriter {
    /** Starts the names of the functions that only a rewritten expression can call. */
    static final String OWN = "@exact:";

    static final String PLAIN = OWN + "plain";

    private static final Set<String> REPLACED = Set.of("_==_", "_!=_", "@in", "double", "format");
    /** Functions that {@link CelEnvironment} extends, and those that only pass their arguments on. */
    private static final Set<String> EXTENDED = Set.of(
            "_+_",
            "_-_",
            "_*_",
            "_/_",
            "_%_",
            "-_",
            "_<_",
            "_<=_",
            "_>_",
            "_>=_",
            "int",
            "uint",
            "string",
            "round",
            "dyn",
            "_?_:_",
            "_&&_",
            "_||_",
            "!_",
            "@not_strictly_false");

    private static final Pattern DIGITS = Pattern.compile("[\\d.]+([eE][-+]?\\d+)?");

    private ExactRewriter() {}

    static CelAbstractSyntaxTree rewrite(CelAbstractSyntaxTree checked) {
        CelMutableAst tree = CelMutableAst.fromCelAst(checked);
        for (CelMutableExpr node : CelNavigableMutableAst.fromAst(tree)
                .getRoot()
                .allNodes()
                .map(CelNavigableMutableExpr::expr)
                .toList()) {
            if (node.getKind() == Kind.CALL) {
                rewrite(node.call());
            } else if (node.getKind() == Kind.MAP) {
                node.map().entries().forEach(entry -> entry.setKey(plain(entry.key())));
            } else if (node.getKind() == Kind.CONSTANT && node.constant().getKind() == CelConstant.Kind.DOUBLE_VALUE) {
                CelConstant digits = CelConstant.ofValue(written(node, checked.getSource()));
                node.setCall(CelMutableCall.create(OWN + "double", CelMutableExpr.ofConstant(digits)));
            }
        }
        return tree.toParsedAst();
    }

    private static void rewrite(CelMutableCall call) {
        if (REPLACED.contains(call.function())) {
            call.setFunction(OWN + call.function());
        } else if (call.function().equals(CelFields.INDEX)) {
            call.setArg(1, plain(call.args().getLast()));
        } else if (!EXTENDED.contains(call.function())) {
            call.target().ifPresent(target -> call.setTarget(plain(target)));
            call.setArgs(call.args().stream().map(ExactRewriter::plain).toList());
        }
    }

    private static CelMutableExpr plain(CelMutableExpr value) {
        return CelMutableExpr.ofCall(CelMutableCall.create(PLAIN, value));
    }

    /** The literal as the expression spells it. The parser has rounded it to a double. */
    private static String written(CelMutableExpr literal, CelSource source) {
        String text = source.getContent().toString();
        int start = Objects.requireNonNull(source.getPositionsMap().get(literal.id()));
        Matcher digits = DIGITS.matcher(text);
        if (!digits.find(text.offsetByCodePoints(0, start))) {
            throw new IllegalStateException("The parser placed a number where there is none");
        }
        return (literal.constant().doubleValue() < 0 ? "-" : "") + digits.group();
    }
}
