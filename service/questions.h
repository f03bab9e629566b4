#pragma once

#include "base/json.h"
#include "reports/query/catalogue.h"
#include "service/message.h"

// The endpoints of the API that only read. docs/api.md describes them.
namespace unhash {

using Question = Json (*)(Catalogue&, const HttpRequest&);

Json answer_lookup(Catalogue& catalogue, const HttpRequest& request);
Json answer_bulk_lookup(Catalogue& catalogue, const HttpRequest& request);
Json answer_search(Catalogue& catalogue, const HttpRequest& request);
Json answer_review(Catalogue& catalogue, const HttpRequest& request);
Json answer_queue(Catalogue& catalogue, const HttpRequest& request);
Json answer_lists(Catalogue& catalogue, const HttpRequest& request);
Json answer_suggestions(Catalogue& catalogue, const HttpRequest& request);
Json answer_target(Catalogue& catalogue, const HttpRequest& request);
Json answer_coverage(Catalogue& catalogue, const HttpRequest& request);
Json answer_progress(Catalogue& catalogue, const HttpRequest& request);

}  // namespace unhash
