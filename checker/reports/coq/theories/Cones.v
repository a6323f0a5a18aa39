From Coq Require Import Bool Lia List Lra QArith Qreals Reals.
From Checker Require Import Problems.
Import ListNotations. Open Scope bool_scope. Open Scope R_scope.

(** * Proofs *)
(** ** Certificates for hypotheses that hold the points above some height

    A point is a list of heights, one for each generator of a cone. A hypothesis in the cone mixes
    them with factors that are not negative. *)

Inductive certificate :=
| Done
  (* Positive example p is nowhere above negative example q, so one of them is wrong. *)
| Pair (p q : N) (weight : Q) (rest : certificate)
  (* a * generator i + b * generator j takes the place of generator i, or else of generator j. *)
| Cut (i j : nat) (a b : Q) (first second : certificate).

Fixpoint mix (factors : nat -> R) (heights : list Q) : R :=
  match heights with [] => 0 | x :: rest => factors O * Q2R x + mix (fun k => factors (S k)) rest end.

Fixpoint below (u v : list Q) : bool :=
  match u, v with
  | [], [] => true
  | x :: u, y :: v => if Qle_bool x y then below u v else false
  | _, _ => false
  end.

Fixpoint put (i : nat) (x : Q) (v : list Q) : list Q :=
  match i with O => x :: tl v | S i => hd 0%Q v :: put i x (tl v) end.

(* A point keeps its gadget coordinates, so that cuts leave alone what a hypothesis says of it. *)
Definition ranked : Type := list Q * list Q * bool * Q.

Definition cut i j a b : list ranked -> list ranked :=
  let move '(p, v) := (p, put i (Qred (a * nth i v 0 + b * nth j v 0)%Q) v) in
  map (fun '(x, label, weight) => (move x, label, weight)).

Fixpoint spend (i : nat) (amount : Q) (E : list ranked) : list ranked :=
  match E, i with
  | [], _ => []
  | (x, weight) :: E, O => (x, Qred (weight - amount)) :: E
  | e :: E, S i => e :: spend i amount E
  end.

Fixpoint verify (proof : certificate) (E : list ranked) (bound : Q) : bool :=
  match proof with
  | Done => Qle_bool (total E) bound
  | Pair p q weight rest =>
      let p := N.to_nat p in let q := N.to_nat q in
      match nth_error E p, nth_error (spend p weight E) q with
      | Some (_, u, true, _), Some (_, v, false, _) =>
          below u v && Qle_bool 0 weight
          && verify rest (spend q weight (spend p weight E)) (Qred (bound - weight))
      | _, _ => false
      end
  | Cut i j a b first second =>
      negb (i =? j)%nat && negb (Qle_bool a 0) && negb (Qle_bool b 0)
      && verify first (cut i j a b E) bound && verify second (cut j i b a E) bound
  end.

Lemma mix_below u : forall v factors,
  (forall k, 0 <= factors k) -> below u v = true -> mix factors u <= mix factors v.
Proof.
  induction u as [|x u IH]; intros [|y v] factors F B; simpl in *; try easy; [lra|].
  destruct (Qle_bool x y) eqn:L; [apply Qle_bool_R in L | easy].
  apply Rplus_le_compat; auto using Rmult_le_compat_l.
Qed.

Lemma mix_put i x : forall v factors,
  mix factors (put i x v) = mix factors v + factors i * (Q2R x - Q2R (nth i v 0%Q)).
Proof.
  induction i; intros [|y v] factors; simpl; rewrite ?IHi; [| |destruct i|]; simpl; to_reals; lra.
Qed.

Lemma mix_add v : forall i x factors,
  mix (fun k => factors k + if (k =? i)%nat then x else 0) v =
    mix factors v + x * Q2R (nth i v 0%Q).
Proof.
  assert (zero : forall u f, mix (fun k => f k + 0) u = mix f u).
  { induction u; intros f; simpl; rewrite ?IHu; lra. }
  induction v; intros [|i] x factors; simpl; rewrite ?IHv, ?zero; to_reals; lra.
Qed.

Definition in_cone (h : list Q -> bool) (factors : nat -> R) (E : list ranked) :=
  (forall k, 0 <= factors k) /\ forall p u label q v label',
  In (p, u, label) (map fst E) -> In (q, v, label') (map fst E) ->
  mix factors u <= mix factors v -> h p = true -> h q = true.

Lemma cut_cone h factors E i j a b : in_cone h factors E -> i <> j -> 0 < Q2R a ->
  factors i * Q2R b <= factors j * Q2R a -> exists factors', in_cone h factors' (cut i j a b E).
Proof.
  intros [F monotone] apart A side. set (t := factors i / Q2R a).
  assert (T : factors i = t * Q2R a) by (unfold t; field; lra). clearbody t.
  set (factors' k := factors k + (if (k =? i)%nat then t - factors i else 0)
                               + (if (k =? j)%nat then - t * Q2R b else 0)).
  exists factors'. split.
  - intros k. unfold factors'. specialize (F k).
    destruct (Nat.eqb_spec k i), (Nat.eqb_spec k j); subst; try easy; nra.
  - assert (back : forall p u label, In (p, u, label) (map fst (cut i j a b E)) ->
      exists v, In (p, v, label) (map fst E) /\ mix factors' u = mix factors v).
    { intros p u label. unfold cut. rewrite map_map, in_map_iff.
      intros ([[[q v] l] w] & same & member).
      apply pair_equal_spec in same as [[-> <-]%pair_equal_spec ->].
      exists v. split; [apply (in_map fst _ _ member)|]. rewrite mix_put. unfold factors'.
      rewrite !mix_add, Nat.eqb_refl, (proj2 (Nat.eqb_neq i j) apart).
      to_reals. rewrite T. lra. }
    intros p u label q v label' (u' & U & ->)%back (v' & V & ->)%back. eauto.
Qed.

Lemma spend_points i amount : forall E, map fst (spend i amount E) = map fst E.
Proof. induction i; intros [|[x weight] E]; simpl; now rewrite ?IHi. Qed.

Lemma spend_agreement h amount i :
  forall E x label weight, nth_error E i = Some (x, label, weight) ->
  agreement h E = agreement h (spend i amount E) + if eqb (h x) label then Q2R amount else 0.
Proof.
  unfold agreement. induction i; intros [|[[y l] w] E] x label weight found; try easy.
  - injection found as -> -> ->. cbn [spend sum]. destruct (eqb _ _); to_reals; lra.
  - cbn [spend sum]. rewrite (IHi _ _ _ _ found). lra.
Qed.

Theorem verify_sound h proof : forall factors E bound, in_cone h factors E ->
  verify proof E bound = true -> agreement (fun x => h (fst x)) E <= Q2R bound.
Proof.
  induction proof as [|p q weight rest IH|i j a b first IH1 second IH2];
    intros factors E bound cone; cbn [verify].
  - intros B%Qle_bool_R. eapply Rle_trans; [apply agreement_total | exact B].
  - destruct (nth_error E _) as [[[[x u] []] ?]|] eqn:P; try easy.
    destruct (nth_error (spend _ _ _) _) as [[[[y v] []] ?]|] eqn:N; try easy.
    rewrite !andb_true_iff. intros [[B W%Qle_bool_R] V].
    apply (IH factors) in V; [|unfold in_cone; now rewrite !spend_points].
    rewrite (spend_agreement _ weight _ _ _ _ _ P), (spend_agreement _ weight _ _ _ _ _ N).
    apply nth_error_In, (in_map fst) in P, N. rewrite spend_points in N.
    destruct cone as [F monotone].
    specialize (monotone _ _ _ _ _ _ P N (mix_below _ _ _ F B)). to_reals. cbn [fst].
    destruct (h x); [rewrite monotone by easy | destruct (h y)]; simpl; lra.
  - rewrite !andb_true_iff, !negb_true_iff, Nat.eqb_neq, <- !not_true_iff_false, <- !at_most_Q.
    rewrite !at_most_true. to_reals. intros [[[[apart A] B] V1] V2].
    assert (same : forall i j a b,
      agreement (fun x => h (fst x)) (cut i j a b E) = agreement (fun x => h (fst x)) E).
    { intros. unfold cut. rewrite agreement_map. apply agreement_ext. now intros []. }
    destruct (Rle_dec (factors i * Q2R b) (factors j * Q2R a)).
    + destruct (cut_cone h factors E i j a b); auto; try lra. erewrite <- same. eauto.
    + destruct (cut_cone h factors E j i b a); auto; try lra. erewrite <- same. eauto.
Qed.
