package dev.sluice.domain.datris;

import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.Spec;
import java.util.ArrayList;
import java.util.List;

/** Collects what works somewhat differently in Sluice, which leaves a pipeline active. */
final class Notes {

    private final List<Flaw> all = new ArrayList<>();

    void add(Spec setting, String message) {
        all.add(new Flaw(setting.path(), message));
    }

    List<Flaw> all() {
        return List.copyOf(all);
    }
}
