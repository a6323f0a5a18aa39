From Coq Require Import Bool Lia List Lra QArith Qreals Reals.
From Checker Require Import Problems.
Import ListNotations. Open Scope bool_scope. Open Scope R_scope.

(* Points are in {0,1}^d, with true for 1. Variable v has coordinate 2v, and its negation 2v + 1. *)
Definition dimension (variables : nat) : nat := 2 * variables.
Definition bit (p : list Q) (k : nat) : bool := Qeq_bool (nth k p 0%Q) 1.
Fixpoint place_among (others : bool) (c : list literal) (p : list Q) (i : nat) : bool :=
  match c with [] => others | (v, negated) :: c =>
    if (i =? 2 * v)%nat then bit p (if negated then 1 else 0) else
    if (i =? 2 * v + 1)%nat then bit p (if negated then 0 else 1) else
    place_among others c (skipn 2 p) i end.

(** * Proofs *)
(** ** Hypotheses that allow or forbid each value of each coordinate

    These need no certificate. Coq tries what a hypothesis may allow, literal by literal, on the
    examples that are still inside, and stops as soon as those cannot exceed the bound. *)

Section Paired.
(* With `lenient`, no hypothesis forbids the value `others`. *)
Variables (others lenient : bool).

(* Whether a coordinate may have the value `others`, and whether it may have the opposite one. *)
Definition rule : Type := bool * bool.
Definition obeys (r : rule) (x : bool) := if eqb x others then fst r else snd r.
Definition rules : list rule :=
  [(true, true); (true, false)] ++ if lenient then [] else [(false, true); (false, false)].
Definition passes (r s : rule) (p : list Q) := obeys r (bit p 0) && obeys s (bit p 1).

Fixpoint keep (test : list Q -> bool) (E : list example) : list example :=
  match E with
  | [] => []
  | (p, label, weight) :: E =>
      if test p then (skipn 2 p, label, weight) :: keep test E else keep test E
  end.

Definition outside (E : list example) : Q := score (fun _ => false) E.

Lemma agreement_keep test h E : agreement (fun p => test p && h (skipn 2 p)) E
  = agreement h (keep test E) + Q2R (outside E) - Q2R (outside (keep test E)).
Proof.
  unfold outside. rewrite !score_agreement. unfold agreement.
  induction E as [|[[p label] weight] E IH]; cbn [keep sum]; [|destruct (test p)]; cbn [sum andb];
    lra.
Qed.

(* A plain literal's truth is read off its first coordinate, and a negated one's off its second. *)
Fixpoint explore (t : list bool) (E : list example) (bound : Q) : bool :=
  if Qle_bool (total E) bound then true else
  match t with
  | [] => Qle_bool (score (fun _ => true) E) bound
  | truth :: t =>
      let room := (bound - outside E)%Q in
      forallb (fun r => forallb (fun s =>
        if eqb (snd r) truth || eqb (negb (snd s)) truth
        then let inside := keep (passes r s) E in explore t inside (Qred (room + outside inside))
        else true) rules) rules
  end.

Definition check_rules (gadget : list example) t bound :=
  (lenient || Qle_bool (outside gadget) bound) && explore t gadget bound.

Fixpoint local (at_ : nat -> rule) (c : list literal) (p : list Q) : bool :=
  match c with
  | [] => true
  | (v, negated) :: c =>
      let plain := at_ (2 * v)%nat in let opposite := at_ (2 * v + 1)%nat in
      (if negated then passes opposite plain p else passes plain opposite p)
      && local at_ c (skipn 2 p)
  end.

Lemma explore_sound at_ : (forall i, In (at_ i) rules) -> forall c E bound,
  explore (map (value (fun v => snd (at_ (2 * v)%nat))) c) E bound = true ->
  agreement (local at_ c) E <= Q2R bound.
Proof.
  intros R. induction c as [|[v negated] c IH]; intros E bound; cbn [map explore];
    (destruct (Qle_bool (total E) bound) eqn:T;
     [intros _; eapply Rle_trans; [apply agreement_total | now apply Qle_bool_R]|]).
  - rewrite <- score_agreement. apply Qle_bool_R.
  - set (plain := at_ (2 * v)%nat). set (opposite := at_ (2 * v + 1)%nat).
    set (r := if negated then opposite else plain). set (s := if negated then plain else opposite).
    assert (In r rules /\ In s rules) as [Hr Hs] by (destruct negated; split; apply R).
    rewrite forallb_forall. intros all. specialize (all r Hr).
    rewrite forallb_forall in all. specialize (all s Hs).
    replace (_ || _) with true in all.
    + apply IH in all. to_reals.
      rewrite (agreement_ext _ (fun p => passes r s p && local at_ c (skipn 2 p))), agreement_keep.
      * lra.
      * now destruct negated.
    + unfold value, r, s. cbn [fst snd]. fold plain.
      destruct negated, (snd plain); simpl; auto using orb_true_r.
Qed.

Lemma forallb_split (f : nat -> bool) u v l : In u l -> In v l ->
  forallb f l = f u && f v && forallb f (filter (fun i => negb (i =? u) && negb (i =? v))%nat l).
Proof.
  intros U V. apply eq_true_iff_eq. rewrite !andb_true_iff, !forallb_forall. split.
  - intros F. repeat split; auto. intros i [? _]%filter_In. auto.
  - intros [[? ?] F] i L. specialize (F i). rewrite filter_In in F.
    destruct (Nat.eqb_spec i u), (Nat.eqb_spec i v); subst; auto.
Qed.

Lemma forallb_same (f g : nat -> bool) l :
  (forall i, In i l -> f i = g i) -> forallb f l = forallb g l.
Proof. induction l; simpl; intros H; [easy | rewrite H, IHl; auto]. Qed.

(* The other coordinates let in all of the gadget's points, or none. *)
Lemma locality at_ c : NoDup (map fst c) -> forall l,
  (forall v, In v (map fst c) -> In (2 * v)%nat l /\ In (2 * v + 1)%nat l) ->
  exists rest, forall p, forallb (fun i => obeys (at_ i) (place_among others c p i)) l
                         = forallb (fun i => fst (at_ i)) rest && local at_ c p.
Proof.
  induction c as [|[v negated] c IH]; intros D l L.
  - exists l. intros p. unfold obeys. simpl. now rewrite eqb_reflx, andb_true_r.
  - inversion D as [|? ? absent D']. subst.
    destruct (IH D' (filter (fun i => negb (i =? 2 * v) && negb (i =? 2 * v + 1))%nat l))
      as [rest E].
    { intros u U. assert (u <> v) by congruence. rewrite !filter_In, !andb_true_iff, !negb_true_iff.
      rewrite !Nat.eqb_neq. destruct (L u (or_intror U)). repeat split; auto; lia. }
    exists rest. intros p. destruct (L v (or_introl eq_refl)) as [even odd].
    rewrite (forallb_split _ _ _ _ even odd).
    rewrite (forallb_same _ (fun i => obeys (at_ i) (place_among others c (skipn 2 p) i))), E.
    + cbn [place_among local]. rewrite !Nat.eqb_refl, (proj2 (Nat.eqb_neq (2 * v + 1) _)) by lia.
      unfold passes. destruct negated; ring.
    + intros i [_ F]%filter_In. cbn [place_among].
      now destruct (i =? 2 * v)%nat, (i =? 2 * v + 1)%nat.
Qed.

Context {H : Type} (contains : nat -> H -> (nat -> bool) -> bool) (rule_of : H -> nat -> rule).
Hypothesis contains_obeys :
  forall d h x, contains d h x = forallb (fun i => obeys (rule_of h i) (x i)) (seq 0 d).

Lemma contains_local h k n c : constraint k n c ->
  exists open, ((forall i, fst (rule_of h i) = true) -> open = true) /\
  forall p, contains (dimension n) h (place_among others c p) = open && local (rule_of h) c p.
Proof.
  intros (_ & D & B). destruct (locality (rule_of h) c D (seq 0 (dimension n))) as [rest E].
  { intros v V%B. rewrite !in_seq. unfold dimension. lia. }
  eexists. split; [|intros p; rewrite contains_obeys; apply E]. intros F. now apply forallb_forall.
Qed.

Theorem paired_bounds : (lenient = true -> forall h i, fst (rule_of h i) = true) -> forall gadget,
  bounds (fun n => contains (dimension n)) (place_among others)
         (fun h v => snd (rule_of h (2 * v)%nat)) gadget (check_rules gadget).
Proof.
  intros L gadget k n c h bound C [empty explored]%andb_true_iff.
  destruct (contains_local h _ _ _ C) as ([] & open & E); rewrite (agreement_ext _ _ _ E).
  - apply explore_sound; [|exact explored]. intros i. unfold rules.
    destruct lenient; [specialize (L eq_refl h i)|]; destruct (rule_of h i) as [[] []]; simpl;
      auto; easy.
  - destruct lenient; [now discriminate open; auto|]. rewrite <- score_agreement.
    now apply Qle_bool_R.
Qed.

Fixpoint paired_holds (t : list bool) (p : list Q) : bool :=
  match t with
  | [] => true
  | truth :: t => passes (true, truth) (true, negb truth) p && paired_holds t (skipn 2 p)
  end.

(* An assignment forbids the opposite of `others` at every false literal. *)
Theorem paired_encodes : (forall allowed, exists h, forall i, rule_of h i = (true, allowed i)) ->
  encodes (fun n => contains (dimension n)) (place_among others) paired_holds.
Proof.
  intros encode n a. destruct (encode (fun i => xorb (a (Nat.div2 i)) (Nat.odd i))) as [h Hh].
  exists h. intros k c p C.
  destruct (contains_local h _ _ _ C) as (? & -> & ->); [|intros; now rewrite Hh].
  clear C. cbn [andb]. revert p. induction c as [|[v negated] c IH]; intros p; [easy|].
  cbn [local map paired_holds]. rewrite IH, !Hh, Nat.add_1_r, Nat.div2_double, Nat.div2_succ_double.
  rewrite Nat.odd_succ, Nat.odd_mul, Nat.even_mul. unfold value. cbn [fst snd].
  now destruct (a v), negated.
Qed.
End Paired.
