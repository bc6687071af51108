package dev.sluice.runtime.failure;

import dev.sluice.runtime.platform.mongo.Mongo;

/** The index in MongoDB: three stores to read from, and the ledger through which they change. */
record Index(DossierStore dossiers, FailureStore failures, TallyStore tallies, Ledger ledger) {
    static Index open(Mongo mongo) {
        var dossiers = new DossierStore(mongo.database());
        var failures = new FailureStore(mongo.database());
        var tallies = new TallyStore(mongo.database());
        return new Index(dossiers, failures, tallies, new Ledger(mongo, dossiers, failures, tallies));
    }
}
