#include "harness/test.h"
#include "input/knapsack/reading.h"
#include "support/text.h"

#define TWO "w 1 2; v 5 7; n a b"

TEST(a_table_reads_however_it_is_saved) {
    static const char *const texts[] = {
        "name,weight,value\na,1,5\nb,2,7\n",
        "\xef\xbb\xbfname;weight;value\r\na;1;5\r\nb;2;7",
        "x\tname\ty\tweight\tvalue\r\ta\t\t1\t5\r\tb\t\t2\t7\r",
        "sep=|\nname|weight|value\na|1|5\nb|2|7\n",
        "\"name\", \"weight\", \"value\"\n\" a \", \"1\", \"5\"\n\"b\", \"2\", \"7\"\n",
        "Weights; a list, by me\n\nname,weight,value\n\na,1,5\n,,\n  \nb,2,7\n,,\n",
        "Weight\nname,weight,value\na,1,5\nb,2,7\n",
        "2024\nname,weight,value\na,1,5\nb,2,7\n",
        "Amount,500\nDate,today\nname,amount,value\na,1,5\nb,2,7\n",
        "name,weight,value\n,kg,€\na,1,5\nb,2,7\n",
        "name,weight,value\na,1,5,\nb,2,7,\n",
        "name,weight,value,note\na,1,5\nb,2,7,\"two\nlines\"\n",
        "VALUE [EUR],Cost_USD,Item,ID\n5,1,a,8\n7,2,b,9\n",
        "Weight, kg;Profit, $;Name\n1;5;a\n2;7;b\n",
        "\"Size\n(big boxes)\",values,what\n1,5,a\n2,7,b\n",
        "name,amount,value,value date,cost id\na,1,5,May,3\nb,2,7,June,4\n",
    };
    for (size_t i = 0; i < BT_LENGTH(texts); i++)
        expect_reading(texts[i], ASK(), TWO);
    expect_reading("name,weight\n", ASK(), "w");
    expect_reading("name,weight\nsize,1\n12\" pan,2\n", ASK(), "w 1 2; n size 12\" pan");
}

TEST(a_faulty_row_is_named_by_its_line) {
    expect_refusal("name,weight\n\"a\nb\",1\n\nc,12 kg\n", ASK(), "f:5: weight \"12 kg\" is not a");
    expect_refusal("name,weight\na,\nb,2\n", ASK(), "f:2: the weight is empty; write");
    expect_refusal("name,weight\n帐篷,重\nb,2\n", ASK(), "f:2: weight \"重\"");
    expect_refusal("name,weight,value\na,1\n", ASK(), "f:2: the value is empty");
    expect_refusal("name,weight\na,1\n\"b,2\nc,3\n", ASK(), "f:3: column 1 has an unclosed quote");
    expect_refusal("name,weight\n\"a,1\n\"b\",2\n", ASK(), "f:2: column 1 has an unclosed quote");
    expect_refusal("name,weight\na,1,250\n", ASK(), "f:2: the row has 3 cells, and the header 2");
    expect_refusal("weight,value,note\n1,2,\n1,250,7,\n", ASK(), "f:3: the row has 4 cells");
    expect_refusal("weight\n$1\n2\n€3\n", ASK(),
                   "f:4: this weight is in €, and an earlier one in $");
    expect_refusal("weight\n1\n-2\n", ASK(), "f:3: item 2 has a negative weight");
    expect_refusal("weight,qty\n1,2.5\n", ASK(), "f:2: the quantity must be a whole number");
}

TEST(columns_are_chosen_by_header_or_number) {
    const char *text = "id,Weight (kg),cost,2024,qty,what\n7,1,2,3,4,a\n";
    expect_reading(text, ASK(.value_column = "COST", .name_column = "6", LIMITS("weight", "2024")),
                   "w 1; w 3; v 2; q 4; n a");
    expect_reading(text, ASK(.value_column = "cost"), "w 1; v 2; q 4; n 7");
    expect_reading(text, ASK(.value_column = "none", .quantity_column = "none", LIMITS("3")),
                   "w 2; n 7");
    expect_reading("title\nwhat,2024\na,1\n", ASK(LIMITS("2024")), "w 1; n a");
    expect_reading("title\nwhat,mass\na,1\n", ASK(LIMITS("2")), "w 1; n a");
    expect_refusal(text, ASK(LIMITS("mass")),
                   "f:1: there is no column \"mass\"; give a number, or "
                   "one of: \"id\", \"Weight (kg)\"");
    expect_refusal(text, ASK(LIMITS("cost", "3")), "twice for \"cost\" (column 3)");
    expect_refusal("a,a\n1,2\n", ASK(LIMITS("a")), "give the column's number");
    expect_refusal("a,1\nb,2\n", ASK(LIMITS("2")), "f:1: a table needs a header");
    expect_refusal("name weight\na 1\n", ASK(), "f:1: \"name weight\" is one cell; put commas");
    expect_refusal("|name|weight|\n|-|-|\n|a|1|\n", ASK(), "is one cell");
    expect_refusal("what,mass\na,1\n", ASK(), "--weight-column one of: \"what\", \"mass\"");
}

TEST(no_column_is_guessed_in_silence) {
    expect_refusal("weight,cost\n1,2\n", ASK(),
                   "f:1: both \"weight\" (column 1) and \"cost\" "
                   "(column 2) could be the weight; choose with --weight-column");
    expect_refusal("amount due,amount\n1,2\n", ASK(), "could be the weight");
    expect_refusal("size,value,profit\n1,2,3\n", ASK(), "choose with --value-column");
    expect_refusal("mass,cost\n1,2\n", ASK(.value_column = "cost"), "--weight-column");
    expect_reading("weight,price\n1,2\n", ASK(.value_column = "weight"), "w 1; v 1");
    expect_refusal("size,qty on hand\n1,2\n", ASK(), "could be the quantity");
    expect_refusal("name,size,price\na,1,n/a\nb,1,$4\n", ASK(),
                   "\"price\" (column 3) could be the value; name it with --value-column");
    expect_reading("id,size,order no.,qty\n1,2,3,4\n", ASK(.unbounded = true), "w 2; n 1");

    const char *ledger = "amount,value,qty,tax\n(5),x,2,1\n";
    expect_reading(ledger, &(read_request){.has_target = true}, "w -5; n x");
    expect_reading(ledger, &(read_request){.has_target = true, .quantity_column = "qty"},
                   "w -5; q 2; n x");
}

TEST(the_decimal_mark_is_settled_or_asked_for) {
    expect_reading("size,value\n\"1,250\",1.250\n", ASK(), "w 1250; v 1.250");
    expect_reading("size\tvalue\n1.250\t3\n", ASK(), "w 1.250; v 3");
    expect_reading("size;value\n1.250;3\n2;0,5\n", ASK(), "w 1250 2; v 3.0 0.5");
    expect_reading("size;value\n1.250;3\n2;0.5\n", ASK(), "w 1.250 2.000; v 3.0 0.5");
    expect_reading("size;value;tax\n1.250;3;0,19\n", ASK(), "w 1250; v 3");
    expect_reading("size\n1,5\n1,250\n", ASK(), "w 1.500 1.250");
    expect_reading("size;value\n1.250;3\n", ASK(.decimal_mark = MARK_COMMA), "w 1250; v 3");
    expect_reading("size;value\n1.250;3\n", ASK(.decimal_mark = MARK_POINT), "w 1.250; v 3");

    expect_refusal("size;value\n1.250;3\n", ASK(), "f:2: weight \"1.250\" has two readings; say");
    expect_refusal("size;value\n1,250;3\n", ASK(), "--decimal-mark");
    expect_refusal("size\tvalue\n1.250\t3\n1,250\t3\n", ASK(), "f:3: weight \"1,250\" has two");
    expect_refusal("size;value;note\n1.250;3;1,2\n1;3;see\n", ASK(), "two readings");
    expect_refusal("size\tvalue\ta\tb\n1.250\t3\t1,2\t1.2\n", ASK(), "two readings");
    expect_refusal("size;value\n1.5;3\n2;0,5\n", ASK(),
                   "f:3: value \"0,5\" does not go with the "
                   "decimal point of line 2");
    expect_refusal("size\n1.5\n", ASK(.decimal_mark = MARK_COMMA), "with a decimal comma");
}

TEST(a_total_is_never_an_item) {
    static const char *const texts[] = {
        "name,weight,value\na,1,5\nb,2,7\nTotal,3,12\n",
        "name,weight,value\na,1,5\nb,2,7\n\nGRAND TOTAL:,99,\n,,\n",
        "name,weight,value\nTotal (kg),3,12\na,1,5\nSubtotal,,\nb,2,7\n",
        "name,weight,value\na,1,5\nTotal for a,1,5\nb,2,7\nb total,2,7\nTotal due,3,12\n",
        "name,weight,value\na,1,5\nb,2,7\n,3,12\n",
        "date,name,weight,value\nMay,a,1,5\nMay,b,2,7\nSum,,3,12\n",
        "no,name,weight,value\n1,a,1,5\n2,b,2,7\n3,Total,4,12\n",
    };
    for (size_t i = 0; i < BT_LENGTH(texts); i++)
        expect_reading(texts[i], ASK(), TWO);
    expect_refusal("name,size\na,1\n,2\n,3\n", ASK(),
                   "f:4: the last row is the sum of those above");
    expect_refusal("name,size\na,1.25\nb,20\nc,3\nAll,24.25\n", ASK(), "f:5: the last row is");
    expect_refusal("size\n125\n2000\n300\n2425\n", ASK(), "f:5: the last row is");
    expect_reading("name,size,qty\na,1,2\nb,2,3\n,8,5\n", ASK(), "w 1 2; q 2 3; n a b");
    expect_refusal("name,size\na,1\nTotal due,7\n", ASK(),
                   "f:3: \"Total due\" looks like a closing");
}

TEST(a_footer_is_never_an_item) {
    expect_refusal("name,size\na,1\nb,2\nTotal,3\nVAT,0.6\nDue,3.6\n", ASK(),
                   "f:4: rows follow this total; if they are items, call it Subtotal");
    expect_refusal("name,size\na,1\nb,2\nAverage:,1.5\nTotal,3\n", ASK(),
                   "f:4: \"Average:\" looks like a summary");
    expect_reading("name,size\na,1\nb,2\nSubtotal,3\nMean Girls,4\n", ASK(),
                   "w 1 2 4; n a b Mean Girls");
    expect_reading("name,size\na,1\nb,2\nTotal,3\nc,4\nTotal,4\n", ASK(), "w 1 2 4; n a b c");
}

TEST(units_in_a_column_of_their_own_must_agree) {
    expect_refusal("name,weight,unit\na,500,g\nb,2,\nc,1,kg\n", ASK(),
                   "f:4: \"unit\" (column 3) says \"kg\" here, and \"g\" above; convert");
    expect_refusal("Currency,id,amount\nUSD,a,5\nEUR,b,7\n", ASK(), "f:3: \"Currency\" (column 1)");
    expect_reading("name,weight,unit,value,currency\na,1,kg,5,EUR\nb,2,KG,7,EUR\n", ASK(), TWO);
    expect_reading("name,unit,cost,value\na,kg,1,5\nb,m,2,7\n", ASK(), TWO);
    expect_reading("name,cost,unit,value\na,1,Sales,5\nb,2,Legal,7\n", ASK(), TWO);
}

TEST(an_item_is_not_taken_for_a_total) {
    expect_reading("size\n1\n2\n3\n", ASK(), "w 1 2 3");
    expect_reading("size\n500\n1500\n250\n2250\n", ASK(), "w 500 1500 250 2250");
    expect_reading("name,size\na,1\nb,2\nc,3\n,4\n", ASK(), "w 1 2 3 4; n a b c ");
    expect_reading("name,size\na,1\nTotal Gym,9\nSummer hat,10\nDim sum,20\n", ASK(),
                   "w 1 9 10 20; n a Total Gym Summer hat Dim sum");
    expect_refusal("name,size\nbrush,3\nColgate Total,3\nsoap,2\n", ASK(),
                   "f:3: this row is the sum of those above");
    expect_reading("no,vendor,amount\n1,Total,5\n2,Shell,6\n", ASK(), "w 5 6; n Total Shell");
}

/* Cents, in one of the ways that a spreadsheet may show them. */
static void put_cents(bt_buffer *out, int cents, bool comma, uint64_t *seed) {
    const bool brackets = cents < 0 && bt_random_below(seed, 2);
    const int whole = abs(cents) / 100;
    bt_buffer_printf(out, "\"%s%s", brackets ? "(" : &"-"[cents >= 0],
                     bt_random_below(seed, 2) ? "€" : "");
    if (whole >= 1000 && bt_random_below(seed, 2))
        bt_buffer_printf(out, "%d%c%03d", whole / 1000, comma ? '.' : ',', whole % 1000);
    else
        bt_buffer_printf(out, "%d", whole);
    bt_buffer_printf(out, "%c%02d%s\"", comma ? ',' : '.', abs(cents) % 100, brackets ? ")" : "");
}

TEST(random_ledgers_read_back) {
    static const char *const line_ends[] = {"\n", "\r\n", "\r", "\n\n"};
    for (uint64_t round = 0, seed = 1; round < 600; round++) {
        const char separator = ",;\t"[round % 3];
        const char *end = line_ends[round / 3 % 4];
        const bool comma = round / 12 % 2;
        bt_buffer text = {0}, expected = {0};
        bt_buffer_printf(&text, "%s%sNo.%cAmount%s", round % 5 ? "" : "Open; all, by date", end,
                         separator, end);
        bt_put(&expected, "w");
        int total = 0;
        for (uint64_t row = 0; row < 2 + round % 7; row++) {
            const int cents = (int)bt_random_between(&seed, -300000, 900000);
            total += cents;
            bt_buffer_printf(&text, "7%c", separator);
            put_cents(&text, cents, comma, &seed);
            bt_put(&text, end);
            bt_buffer_printf(&expected, " %.2f", cents / 100.0);
        }
        bt_buffer_printf(&text, "%c", separator);
        put_cents(&text, total, comma, &seed);
        bt_put_char(&text, '\0');
        expect_reading(text.data, &(read_request){.has_target = true}, expected.data);
        bt_buffer_free(&text);
        bt_buffer_free(&expected);
    }
}

TEST(columns_have_a_limit) {
    bt_buffer text = {0};
    bt_put(&text, "size,value\n1,2");
    bt_put_repeated(&text, ",", MOST_COLUMNS - 2);
    bt_buffer_printf(&text, "%s", "");
    expect_reading(text.data, ASK(), "w 1; v 2");
    bt_buffer_printf(&text, ",");
    expect_refusal(text.data, ASK(), "f:2: more columns than the limit of 16384");
    bt_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_reads_however_it_is_saved),
        cmocka_unit_test(a_faulty_row_is_named_by_its_line),
        cmocka_unit_test(columns_are_chosen_by_header_or_number),
        cmocka_unit_test(no_column_is_guessed_in_silence),
        cmocka_unit_test(the_decimal_mark_is_settled_or_asked_for),
        cmocka_unit_test(a_total_is_never_an_item),
        cmocka_unit_test(a_footer_is_never_an_item),
        cmocka_unit_test(units_in_a_column_of_their_own_must_agree),
        cmocka_unit_test(an_item_is_not_taken_for_a_total),
        cmocka_unit_test(random_ledgers_read_back),
        cmocka_unit_test(columns_have_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
