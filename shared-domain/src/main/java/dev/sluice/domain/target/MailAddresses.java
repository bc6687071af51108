package dev.sluice.domain.target;

import dev.sluice.domain.model.spec.Spec;
import java.util.List;
import java.util.regex.Pattern;

/** Reads e-mail addresses. Only plain ones pass, so that each is one mailbox in a header and in an SMTP command. */
public final class MailAddresses {
    private static final int LONGEST = 254;
    private static final int MOST = 50;
    private static final String WORD = "[A-Za-z0-9#$&'*+/=?^_`{|}~-]+";
    private static final Pattern ADDRESS =
            Pattern.compile(WORD + "(\\." + WORD + ")*@[A-Za-z0-9][A-Za-z0-9-]*(\\.[A-Za-z0-9][A-Za-z0-9-]*)*");

    private MailAddresses() {}

    public static boolean isAddress(String text) {
        return text.length() <= LONGEST && ADDRESS.matcher(text).matches();
    }

    /** Reads one address or a list of them. None if the value is absent. */
    public static List<String> parse(Spec spec) {
        List<Spec> items = spec.node().isTextual() ? List.of(spec) : spec.items();
        if (items.size() > MOST) {
            spec.refuse("Give at most " + MOST + " addresses. A mailing list can reach more.");
        }
        return items.stream().map(MailAddresses::one).distinct().toList();
    }

    static String one(Spec spec) {
        if (!isAddress(spec.text())) {
            spec.refuse("This must be one e-mail address in ASCII, such as data@example.com.");
        }
        return spec.text();
    }
}
