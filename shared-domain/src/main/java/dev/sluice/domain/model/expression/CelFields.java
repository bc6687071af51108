package dev.sluice.domain.model.expression;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.sluice.domain.model.record.FieldKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the fields that an expression names, as in {@code record.a.b} and {@code record['a']}. */
final class CelFields {
    static final String INDEX = "_[_]";

    private static final Pattern PLAIN_NAME =
            Pattern.compile("(?!(?:true|false|null|in|as|break|const|continue|else|for"
                    + "|function|if|import|let|loop|package|namespace|return|var|void|while)$)[A-Za-z_]\\w*");

    private CelFields() {}

    static String reference(FieldKey field) {
        return field.parts().stream()
                .map(part -> switch (part) {
                    case FieldKey.Part.Index(int index) -> "[" + index + "]";
                    case FieldKey.Part.Name(String name)
                    when PLAIN_NAME.matcher(name).matches() -> "." + name;
                    case FieldKey.Part.Name(String name) ->
                        "['"
                                + name.replace("\\", "\\\\")
                                        .replace("'", "\\'")
                                        .replace("\n", "\\n")
                                        .replace("\r", "\\r")
                                + "']";
                })
                .collect(Collectors.joining("", CelEnvironment.RECORD, ""));
    }

    static List<FieldKey> readBy(CelAbstractSyntaxTree tree) {
        return paths(tree)
                .filter(path -> !path.isEmpty())
                .map(FieldKey::new)
                .distinct()
                .toList();
    }

    /** Whether it uses the record as a whole, as in {@code record[record.kind]}. */
    static boolean readsAny(CelAbstractSyntaxTree tree) {
        return paths(tree).anyMatch(List::isEmpty);
    }

    private static Stream<List<FieldKey.Part>> paths(CelAbstractSyntaxTree tree) {
        return CelNavigableAst.fromAst(tree)
                .getRoot()
                .allNodes()
                .filter(node -> node.getKind() == Kind.IDENT
                        && node.expr().ident().name().equals(CelEnvironment.RECORD))
                .map(CelFields::pathFrom);
    }

    private static List<FieldKey.Part> pathFrom(CelNavigableExpr record) {
        List<FieldKey.Part> path = new ArrayList<>();
        for (Optional<CelNavigableExpr> outer = record.parent();
                outer.isPresent();
                outer = outer.get().parent()) {
            String name = selectedName(outer.get().expr());
            if (name == null) {
                break;
            }
            path.add(new FieldKey.Part.Name(name));
        }
        return path;
    }

    private static @Nullable String selectedName(CelExpr expression) {
        if (expression.getKind() == Kind.SELECT) {
            return expression.select().field();
        }
        if (expression.getKind() != Kind.CALL || !expression.call().function().equals(INDEX)) {
            return null;
        }
        CelExpr index = expression.call().args().getLast();
        return index.getKind() == Kind.CONSTANT && index.constant().getKind() == CelConstant.Kind.STRING_VALUE
                ? index.constant().stringValue()
                : null;
    }
}
